# Liechtenstein.
assign_by: footprint
levels:
  - {name: staat, type: area, admin_levels: [2]}
  - {name: wahlkreis, type: area, admin_levels: [6]}
  - {name: gemeinde, type: area, admin_levels: [8]}
  - {name: ortsteil, type: community, admin_levels: [10], words: [village, dorf]}
  - {name: weiler, type: community, admin_levels: [11]}
