# France.
assign_by: footprint
levels:
  - {name: pays, type: area, admin_levels: [2]}
  - {name: territoire, type: area, admin_levels: [3]}
  - {name: région, type: area, admin_levels: [4]}
  - {name: circonscription départementale, type: area, admin_levels: [5]}
  - {name: département, type: area, admin_levels: [6]}
  - {name: arrondissement, type: area, admin_levels: [7]}
  - {name: commune, type: area, admin_levels: [8], words: [ville]}
  - {name: arrondissement municipal, type: area, admin_levels: [9], words: [commune déléguée]}
  - {name: quartier, type: community, admin_levels: [10]}
  - {name: micro-quartier, type: community, admin_levels: [11]}
