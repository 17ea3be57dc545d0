# How records get a type where a market's profile does not say.

# Values of OSM's `place` tag, which tables may use too. Each takes the level of the profile whose admin_level is nearest.
# reach is the usual radius in metres, for a place that has only a point.
settlements:
  country: {admin_level: 2, reach: 200000}
  state: {admin_level: 4, reach: 80000}
  province: {admin_level: 4, reach: 60000}
  county: {admin_level: 6, reach: 20000}
  district: {admin_level: 7, reach: 8000}
  subdistrict: {admin_level: 7, reach: 5000}
  municipality: {admin_level: 8, reach: 5000}
  city: {admin_level: 8, reach: 8000}
  town: {admin_level: 8, reach: 3000}
  village: {admin_level: 8, reach: 1200}
  borough: {admin_level: 9, reach: 2500}
  suburb: {admin_level: 10, reach: 1200}
  hamlet: {admin_level: 10, reach: 400}
  quarter: {admin_level: 10, reach: 700}
  neighbourhood: {admin_level: 11, reach: 500}
  neighborhood: {admin_level: 11, reach: 500}
  subdivision: {admin_level: 11, reach: 400}

# Words for places outside the hierarchy: in the `type` column of a table, or as a value of `place`, `boundary` or `landuse`.
# Any other named `place`, such as a square, is a POI.
words:
  area: [region, island, archipelago, zone, administrative, census, aboriginal lands, place, territory, division, macrohood]
  community: [residential, estate, compound, city block, allotments, microhood, cluster]
  development: [project, masterplan, master plan, complex, construction, commercial, retail, industrial, phase]
  building: [tower, block, residence, apartments, villa, house]
  developer: [builder, homebuilder, promoteur, bauträger]
  poi: [landmark, venue, point of interest]

# Words of a table's `type` column that stand for a settlement. In OSM, a `locality` is a spot where nobody lives.
table_words:
  {locality: town, localadmin: municipality, commune: municipality, emirate: state, canton: state, governorate: state, prefecture: state}

# A row with a polygon and no known type is a building up to this many square metres, and a community above.
largest_building: 20000

# Signs that a record which is tagged as a settlement is something else. It then waits for a person.
doubts:
  tags: ["junction", "highway", "amenity", "shop", "office", "craft", "healthcare", "leisure=dance,fitness_centre,sports_centre"]
  # Words of a name.
  words: [roundabout, interchange, rond point, giratoire, kreisel, kreisverkehr, rotonda, rotatoria, دوار, تقاطع]
