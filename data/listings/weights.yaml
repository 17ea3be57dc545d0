# What each finding adds to a listing's log odds, in bits. They were set by reasoning, not fitted: `placegate calibrate`
# turns the scores into probabilities. With the default thresholds a listing is accepted from 2 bits, and rejected below -0.29.
prior: {listing: 1}
anchor: {identified: 2.5, named: 1.5, respelt: 0.5, several: -4, conflicting: -4, none: -1}
location: {inside: 2, none: -1, unknown: -4.5, unverified: -4.5, border: -5, outside: -9}
pin: {agrees: 2, in_area: 1, none: 0, unverified: 0, unreadable: -4.5, away: -4.5}
unit: {fits: 0.5, unknown: 0, unreadable: -6, misfit: -6}
row: {unreadable: -10}
