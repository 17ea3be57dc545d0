# Findings that were right on labelled samples, and the confidence that follows. jobs/bench/reading writes this file.
"context":
  delivery_date: {right: 2, of: 2} # 0.937
  developer: {right: 7, of: 7} # 0.965
  floors: {right: 1, of: 1} # 0.925
  name: {right: 3, of: 4} # 0.828
  status: {right: 1, of: 1} # 0.925
"gazetteer":
  developer: {right: 16, of: 16} # 0.980
  parent: {right: 26, of: 26} # 0.980
"launch":
  name: {right: 25, of: 25} # 0.980
"markup":
  address: {right: 3, of: 3} # 0.980
  cuisine: {right: 1, of: 1} # 0.980
  location: {right: 2, of: 2} # 0.980
  name: {right: 1, of: 1} # 0.980
  opening_hours: {right: 3, of: 3} # 0.980
  parent: {right: 1, of: 1} # 0.980
  phone: {right: 4, of: 4} # 0.980
  postcode: {right: 2, of: 2} # 0.980
  rooms: {right: 1, of: 1} # 0.980
  stars: {right: 1, of: 1} # 0.980
  type: {right: 1, of: 1} # 0.980
  units: {right: 1, of: 1} # 0.980
"model SmolLM2-360M-Instruct":
  delivery_date: {right: 0, of: 6} # 0.037
  developer: {right: 0, of: 7} # 0.034
  floors: {right: 0, of: 11} # 0.025
  name: {right: 2, of: 8} # 0.197
  parent: {right: 0, of: 6} # 0.037
  units: {right: 2, of: 9} # 0.182
"pattern":
  delivery_date: {right: 23, of: 23} # 0.980
  developer: {right: 11, of: 12} # 0.934
  floors: {right: 18, of: 18} # 0.980
  location: {right: 3, of: 3} # 0.980
  opening_hours: {right: 10, of: 10} # 0.980
  parent: {right: 24, of: 24} # 0.980
  phone: {right: 7, of: 7} # 0.980
  status: {right: 27, of: 27} # 0.980
  type: {right: 23, of: 23} # 0.980
  unit_mix: {right: 41, of: 42} # 0.977
  units: {right: 18, of: 18} # 0.980
