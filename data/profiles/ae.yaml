# United Arab Emirates. Makani numbers name entrances, so a building is where its entrance is.
assign_by: entrance
levels:
  - {name: country, type: area, admin_levels: [2]}
  - {name: emirate, type: area, admin_levels: [4], words: [region]}
  - {name: municipality, type: area, admin_levels: [5, 6]}
  - {name: city, type: area, words: [town, village, locality]}
  - {name: sector, type: area, admin_levels: [7]}
  - {name: area, type: area, admin_levels: [8], words: [suburb, district, borough]}
  - {name: community, type: community, admin_levels: [9, 10], words: [quarter, neighbourhood, hamlet]}
  - {name: subcommunity, type: community, admin_levels: [11, 12], words: [sub community]}
