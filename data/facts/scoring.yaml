# The day-one weights of a fact's score. docs/facts.md has the equation.

# An independent source that agrees adds this share of −log2(1 − its trust), and one that disagrees takes as much away.
witness_share: 0.6

# The most bits that a reviewer can take off.
max_demotion: 3

# The bits that a value loses once the same family has published another.
superseded: 4

# The share of extractions of each level of confidence that are taken to be right. It multiplies the channel's trust.
accuracy: {high: 1, medium: 0.9, low: 0.7}

# An untrusted document is taken to repeat another that said the same up to this many days before.
echo_days: 7
