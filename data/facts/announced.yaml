# How an announced place is matched with a built one. Weights are in bits, and are set by reasoning, not fitted:
# a market has too few announcements for that. A sum of 2 is a score of 0.80. No name reaches it alone.
prior: -4
weights:
  name: {same: 5, phase: 5, respelt: 4.5, qualified: 4.5, sound_alike: 3, contained: 2.5, whole: 1, bare_phase: 0.5,
    overlapping: -0.5, unknown: -1, different: -2}
  rarity: {distinctive: 0.75, common: -1}
  developer: {same: 2.5, different: -3}
  area: {inside: 1.5, outside: -1}
  distance: {near: 1.5, close: 0.75, distant: 0, far: -2}

# The most metres of each level of distance. They are wide, because an announced point is read off a marketing render.
metres: {near: 300, close: 1000, distant: 5000}

# Levels at which a match is never accepted without a person, since one facet cannot buy back another.
doubts:
  name: [contained, whole, bare_phase, overlapping, unknown, different]
  developer: [different]
  area: [outside]
  distance: [far]

# Words that a building's name is the same without.
building_words: [residence, residences, residency, apartment, apartments, villas, townhouses, homes, complex, project, by,
  résidence, immeuble, tour, turm, wohnanlage, edificio, residencial, برج, أبراج, مساكن]

# A name made only of these and of building_words is common, whatever the market holds.
common_words: [park, view, views, garden, gardens, heights, hills, plaza, court, house, place, square, central, grand, royal, new,
  sky, sea, ocean, lake, river, bay, beach, green, greens, palm, marina, harbour, city, centre, point, terrace, one, golden, sunrise]
