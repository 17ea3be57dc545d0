# United States.
assign_by: footprint
levels:
  - {name: country, type: area, admin_levels: [2]}
  - {name: state, type: area, admin_levels: [4]}
  - {name: consolidated city, type: area, admin_levels: [5]}
  - {name: county, type: area, admin_levels: [6], words: [parish]}
  - {name: township, type: area, admin_levels: [7]}
  - {name: city, type: area, admin_levels: [8], words: [census, cdp]}
  - {name: ward, type: area, admin_levels: [9]}
  - {name: neighborhood, type: community, admin_levels: [10], words: [neighbourhood]}
  - {name: subdivision, type: community, admin_levels: [11, 12]}
