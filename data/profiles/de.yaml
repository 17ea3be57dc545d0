# Germany.
assign_by: footprint
levels:
  - {name: staat, type: area, admin_levels: [2]}
  - {name: land, type: area, admin_levels: [4], words: [bundesland]}
  - {name: regierungsbezirk, type: area, admin_levels: [5]}
  - {name: kreis, type: area, admin_levels: [6], words: [landkreis]}
  - {name: amt, type: area, admin_levels: [7], words: [samtgemeinde, verwaltungsgemeinschaft]}
  - {name: gemeinde, type: area, admin_levels: [8], words: [stadt]}
  - {name: stadtbezirk, type: area, admin_levels: [9], words: [bezirk]}
  - {name: ortsteil, type: community, admin_levels: [10], words: [stadtteil, village]}
  - {name: viertel, type: community, admin_levels: [11], words: [stadtviertel]}
