# What each type of entity can carry. What hangs on an entity and is not listed for its type is kept, but marked as not fitting.
#
#   fields    the attributes that it has, besides those that no type lists, which fit any
#   criteria  what a review of it can rate
#   encloses  its outline is a boundary: it is versioned, and places are assigned to it
#   built     it has a developer
#   located   it has a geometry and a parent
area:
  fields: [population, postcode, unit_mix]
  criteria: [schools, noise, walkability, transport, safety, parks, shopping]
  encloses: true
  located: true
community:
  fields: [population, postcode, unit_mix, units, delivery_date, status, phone]
  criteria: [schools, noise, walkability, transport, safety, parks, shopping, management]
  encloses: true
  built: true
  located: true
development:
  fields: [address, postcode, unit_mix, units, floors, delivery_date, status, phone, opening_hours]
  criteria: [build quality, amenities, management, parking, noise]
  encloses: true
  built: true
  located: true
building:
  fields: [address, postcode, unit_mix, units, floors, delivery_date, status, entrance_id, phone, opening_hours, rooms, room_types, stars, payment]
  criteria: [elevators, gym, pool, management, parking, build quality, noise]
  built: true
  located: true
poi:
  fields: [address, postcode, floors, status, entrance_id, phone, opening_hours, cuisine, payment, rooms, room_types, stars]
  criteria: [service, value, food, cleanliness, atmosphere]
  built: true
  located: true
developer:
  fields: [address, postcode, phone, opening_hours]
  criteria: [build quality, delivery, service]
