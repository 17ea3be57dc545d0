# India. A district is at level 5, where many countries have parts of a state.
assign_by: footprint
levels:
  - {name: country, type: area, admin_levels: [2]}
  - {name: state, type: area, admin_levels: [4], words: [union territory]}
  - {name: district, type: area, admin_levels: [5], words: [zila]}
  - {name: subdistrict, type: area, admin_levels: [6], words: [taluk, taluka, tehsil, mandal]}
  - {name: metropolitan area, type: area, admin_levels: [7]}
  - {name: town, type: area, admin_levels: [8], words: [municipal corporation]}
  - {name: village, type: area, admin_levels: [9], words: [zone]}
  - {name: ward, type: community, admin_levels: [10]}
  - {name: colony, type: community, admin_levels: [11], words: [society]}
