# The weights, in bits, of the conclusion that a new or changed record is the place that an id named.
# At the default thresholds, 2 bits are accepted and less than -0.3 are rejected. They are set by reasoning, not fitted.

# The record has kept its source id, and its name has changed.
kept:
  record: {same_id: 3.5}
  name: {same: 4, alike: 4, overlapping: 0.5, other_number: 0, different: -1, dropped: 0}
  distance: {on_the_spot: 0, close: 0, near: -1, walk: -2, far: -5}
  category: {same: 0.5, alike: -1.5, different: -5, other_kind: -5}

# The record has another source id. `already_mapped` is one that stood beside the vanished record the night before.
redrawn:
  record: {other_id: -4, already_mapped: -7.25}
  name: {same: 7, alike: 4.75, overlapping: 1.5, other_number: -4, different: -4, dropped: -4}
  distance: {on_the_spot: 2, close: 1, near: -0.5, walk: -2.5, far: -10}
  category: {same: 1, alike: 0, different: -2.5, other_kind: -5}
  # Two buildings, of which one has no name.
  footprint: {same: 7}
  # A chain's branch that is not on the spot is likely another.
  branch: {elsewhere: -3}

either:
  phone: {same: 2.5, different: -1.5}
  website: {same: 2.5, different: -1.5}
  wikidata: {same: 6, different: -6}
  brand: {same: 0, different: -4}
  cuisine: {same: 0, different: -1.5}

# The upper bounds of the levels of distance, in metres from the edge of the larger of the two.
metres: {on_the_spot: 25, close: 100, near: 300, walk: 1000}
