# United Kingdom.
assign_by: footprint
levels:
  - {name: country, type: area, admin_levels: [2]}
  - {name: nation, type: area, admin_levels: [4]}
  - {name: region, type: area, admin_levels: [5]}
  - {name: county, type: area, admin_levels: [6], words: [unitary authority, council area]}
  - {name: district, type: area, admin_levels: [8], words: [borough]}
  - {name: town, type: area, admin_levels: [9], words: [city]}
  - {name: parish, type: community, admin_levels: [10], words: [village, suburb]}
  - {name: neighbourhood, type: community, admin_levels: [11], words: [ward]}
