# Any country without a profile of its own. docs/graph.md explains the form.
assign_by: footprint
levels:
  - {name: country, type: area, admin_levels: [2]}
  - {name: region, type: area, admin_levels: [3, 4]}
  - {name: subregion, type: area, admin_levels: [5]}
  - {name: county, type: area, admin_levels: [6]}
  - {name: district, type: area, admin_levels: [7]}
  - {name: municipality, type: area, admin_levels: [8]}
  - {name: borough, type: area, admin_levels: [9]}
  - {name: suburb, type: community, admin_levels: [10]}
  - {name: neighbourhood, type: community, admin_levels: [11, 12]}
