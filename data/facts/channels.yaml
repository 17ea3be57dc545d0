# The channels that facts arrive by, in their day-one order, with the trust in each for either facet.
#
# Until a calibration re-estimates them, these are positions on the gate's scale, and only their order matters much.
# The order, and the developer's 0.85 for names and 0.25 in natural log odds for locations, are the Living Map's.
channels:
  # An official register, such as a land department's.
  - {name: registry, semantic: 0.95, geographic: 0.95}
  # A developer on its own project. It knows the name best, and has an interest in the address.
  - {name: developer, semantic: 0.85, geographic: 0.5622}
  # A business on itself, as on its own website.
  - {name: owner, semantic: 0.85, geographic: 0.5622}
  # One of the market's own tables.
  - {name: table, semantic: 0.84, geographic: 0.84}
  - {name: commercial_map, semantic: 0.83, geographic: 0.83}
  - {name: osm, semantic: 0.82, geographic: 0.82}
  # A web page, by the tier of its site. A primary one is no register: a ministry's page may name a place only in passing.
  - {name: web_primary, semantic: 0.81, geographic: 0.70}
  # A reputable page about the place, such as a news article.
  - {name: web, semantic: 0.70, geographic: 0.55}
  - {name: web_unknown, semantic: 0.60, geographic: 0.50}
  # A passing mention.
  - {name: mention, semantic: 0.50, geographic: 0.46}
  # A user's report.
  - {name: user, semantic: 0.50, geographic: 0.46}
  # A page on a deny list.
  - {name: web_low, semantic: 0.35, geographic: 0.30}
  # A model's inference, and any fact whose grounding fails.
  - {name: model, semantic: 0.30, geographic: 0.25}

# A channel with at least this trust is trusted: a table of it is taken at its word while nothing disputes it.
trusted: 0.80

# Names and web domains that are one family, because they share their data.
families:
  osm: [openstreetmap, openstreetmap.org, osm.org, geofabrik.de, nominatim, mapcarta.com]
  wikimedia: [wikipedia, wikidata, wikipedia.org, wikidata.org, wikivoyage.org, wikiwand.com, dbpedia.org]
  geonames: [geonames.org]
