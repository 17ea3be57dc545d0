# The fields of a place. Each is a fact type.
#
#   kind        how values are checked and compared; by default, as text
#   facet       semantic by default
#   many        it takes several values, so none contradicts another; a source separates them with ";"
#   per_record  linked records may each have their own, so only claims about one record contradict each other
#   tolerance   how far two values may differ and agree: a share for numbers, metres for locations
#   tags        what states it in OSM, best first: a key; "key=value"; "a+b" for two keys that make one value;
#               or "prefix:*" for the keys under a prefix whose value is yes
#   columns     what states it in a table, best first, compared without case, spaces or punctuation
fields:
  - {type: name, label: Name, kind: name, per_record: true, tags: [name], columns: [name]}
  - type: alias
    label: Other name
    kind: name
    many: true
    tags: [alt_name, official_name, short_name, loc_name, int_name]
    columns: [alias, aliases, alt_name, alt_names, alternate_name, alternative_name, other_names, also_known_as, aka]
  - {type: type, label: Kind of place, per_record: true, example: building, columns: [type]}
  - {type: parent, label: Lies in, kind: name, facet: geographic, per_record: true, columns: [parent]}
  - {type: developer, label: Developer, kind: company, tags: [developer], columns: [developer, developer_name, developed_by]}
  - {type: location, label: Location, kind: location, facet: geographic, per_record: true, tolerance: 100, example: "25.2048,55.2708"}
  - {type: category, label: Category, per_record: true, example: cafe, columns: [category]}
  - type: address
    label: Address
    kind: address
    facet: geographic
    tags: ["addr:full", "addr:housenumber+addr:street", "addr:housenumber+addr:place", "addr:street"]
    columns: [address]
  - {type: postcode, label: Postcode, kind: postcode, facet: geographic, tags: ["addr:postcode", postal_code], columns: [postcode]}
  - {type: phone, label: Phone, kind: phone, example: "+971 4 123 4567", tags: [phone, "contact:phone"], columns: [phone]}
  - type: website
    label: Website
    kind: website
    example: https://example.org
    tags: [website, "contact:website"]
    columns: [website]
  - type: opening_hours
    label: Opening hours
    kind: hours
    example: Mo-Fr 09:00-18:00
    tags: [opening_hours]
    columns: [opening_hours, hours, open_hours, business_hours, opening_times, tags.opening_hours, öffnungszeiten, horaires, horario]
  - {type: wikidata, label: Wikidata item, kind: wikidata, example: Q42, tags: [wikidata], columns: [wikidata]}
  - {type: cuisine, label: Cuisine, many: true, tags: [cuisine], columns: [cuisine, cuisines]}
  - {type: payment, label: Payment method, many: true, tags: ["payment:*"], columns: [payment, payments, payment_methods]}
  - {type: rooms, label: Rooms, kind: count, example: "120", tags: [rooms], columns: [rooms, room_count, number_of_rooms]}
  - {type: room_types, label: Room type, many: true, columns: [room_types, room_type]}
  # A column headed "stars" is as often a mean of reviews as a hotel's class.
  - {type: stars, label: Stars, kind: number, example: "4", tags: [stars], columns: [star_rating, hotel_stars, hotel_class]}
  - type: floors
    label: Floors
    kind: count
    example: "42"
    tags: ["building:levels"]
    columns: [floors, floor_count, num_floors, number_of_floors, storeys, "building:levels"]
  - type: units
    label: Units
    kind: count
    example: "310"
    tags: ["building:flats", "building:units"]
    columns: [units, unit_count, total_units, number_of_units, flats]
  - {type: unit_mix, label: Unit type, many: true, example: 2 bedrooms, columns: [unit_mix, unit_types]}
  # Counts of different years are no dispute.
  - type: population
    label: Population
    kind: count
    tolerance: 0.2
    example: "12000"
    tags: [population]
    columns: [population, "wof:population", inhabitants, einwohner]
  - type: delivery_date
    label: Delivery date
    kind: date
    example: 2028-Q4
    tags: [opening_date]
    columns: [delivery_date, handover, handover_date, completion_date, expected_completion]
  - type: status
    label: Status
    kind: choice
    example: under construction
    choices:
      announced: [planned, proposed, launched, off plan]
      under construction: [construction, in construction, in progress]
      on hold: [stalled, suspended]
      built: [completed, complete, ready, delivered, handed over, finished]
      cancelled: [canceled]
      demolished: [razed]
      closed: [permanently closed]
    tags: [building=construction, landuse=construction, building=proposed]
    columns: [project_status, construction_status, completion_status]
  - type: entrance_id
    label: Entrance id
    facet: geographic
    many: true
    example: 30032 95320
    tags: ["ref:makani", "addr:makani", makani]
    columns: [entrance_id, makani, makani_number]
  - {type: remark, label: Remark, many: true}

# On these hosts, the first part of the path says whose page it is.
shared_hosts: [facebook.com, instagram.com, x.com, twitter.com, tiktok.com, linkedin.com, youtube.com, linktr.ee, vk.com, t.me, wa.me]

# Words that a company's name is the same without.
company_words: [properties, property, developments, development, developers, developer, real, estate, realty, homes, group, holding,
  holdings, company, co, corp, corporation, llc, ltd, limited, plc, inc, pjsc, psc, fze, gmbh, ag, sa, sam, the, and, العقارية, للتطوير,
  العقاري, شركة, مجموعة]
