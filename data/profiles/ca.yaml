# Canada.
assign_by: footprint
levels:
  - {name: country, type: area, admin_levels: [2]}
  - {name: province, type: area, admin_levels: [4], words: [territory]}
  - {name: region, type: area, admin_levels: [5]}
  - {name: county, type: area, admin_levels: [6], words: [regional district]}
  - {name: municipality, type: area, admin_levels: [8]}
  - {name: borough, type: area, admin_levels: [9], words: [arrondissement]}
  - {name: neighbourhood, type: community, admin_levels: [10], words: [quartier]}
