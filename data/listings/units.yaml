# The words for kinds and sizes of unit. They are matched after folding, so case, accents and punctuation do not matter.

# Of two types in one text, the first here wins: "penthouse apartment" is a penthouse, and "apartment building" a building.
#
#   family     types that stand in for each other when a listing is checked; only dwellings have one
#   bedrooms   what the word implies
#   buildings  the values of OSM's `building` tag, and a table's categories, that show such units
types:
  # A whole building may hold units of any kind.
  - {type: building, words: [building, whole building, immeuble, mehrfamilienhaus, edificio, مبنى, بناية]}
  - {type: penthouse, family: flats, words: [penthouse, penthouses, pent house, attika, attikawohnung, ático, attico, بنتهاوس]}
  - {type: apartment, family: flats, bedrooms: 0, words: [studio, studios, bedsit, estudio, monolocale, студия, استوديو, ستوديو]}
  - type: apartment
    family: flats
    words: [apartment, apartments, apt, apts, flat, flats, condo, condos, condominium, loft, maisonette, appartement, appartements,
      appt, wohnung, wohnungen, eigentumswohnung, piso, apartamento, appartamento, квартира, شقة, شقق, 公寓]
    buildings: [apartments, flats, condominium, dormitory, tower]
  - type: townhouse
    family: houses
    words: [townhouse, townhouses, town house, townhome, terraced, row house, reihenhaus, adosado, تاون هاوس]
    buildings: [terrace, townhouse]
  - type: villa
    family: houses
    words: [villa, villas, house, houses, detached, single family, bungalow, mansion, cottage, chalet, maison, haus, einfamilienhaus,
      casa, дом, вилла, فيلا, فلل, 别墅]
    buildings: [villa, house, detached, semidetached_house, semi, bungalow]
  - {type: duplex, words: [duplex, triplex, دوبلكس]}
  - {type: office, words: [office, offices, bureau, bureaux, büro, oficina, ufficio, офис, مكتب], buildings: [office, commercial]}
  - {type: shop, words: [shop, shops, store, retail, showroom, boutique, laden, tienda, negozio, محل], buildings: [retail, supermarket]}
  - {type: warehouse, words: [warehouse, workshop, entrepôt, lager, склад, مستودع], buildings: [warehouse, industrial]}
  - {type: land, words: [land, plot, terrain, grundstück, terreno, участок, أرض]}
  - {type: parking, words: [parking, garage, stellplatz]}

# Buildings of these categories may be homes of either family. Any other that is not listed above is no home.
unspecified_buildings: ["", "yes", building, residential, residence, block, construction, mixed use, mixed_use]

# What follows a number of bedrooms.
bedrooms: [br, brs, b r, bd, bds, bdr, bdrm, bdrms, bed, beds, bedroom, bedrooms, bed room, bedroomed, bhk, chambre, chambres, ch,
  schlafzimmer, dormitorio, dormitorios, habitaciones, camere, quartos, спальни, غرف, غرفة]
# What follows a number that counts the living room too, and what precedes one, as in "T3".
rooms: [zimmer, zi, pièce, pièces, p, locali, комнаты, комн]
rooms_before: [t, f]
# What follows a number that is of something else.
other_counts: [bath, baths, bathroom, bathrooms, ba, floor, floors, storey, story, sq, sqm, sqft, m, ft]
# What follows the unit's own type and precedes another's, as in "villa with studio" and "flat in a new building".
asides: [with, in, avec, dans, mit, im, con, en, مع, في]
numbers: {one: 1, single room: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10, غرفتين: 2, غرفتان: 2}

square_metres: [m2, sqm, sq m, m, qm, square metres, square meters]
square_feet: [sqft, sq ft, ft2, ft, sf, square feet, قدم]
