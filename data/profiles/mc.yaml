# Monaco.
assign_by: footprint
levels:
  - {name: pays, type: area, admin_levels: [2]}
  - {name: commune, type: area, admin_levels: [8]}
  - {name: quartier, type: community, admin_levels: [9, 10], words: [ward]}
  - {name: secteur, type: community, admin_levels: [11]}
