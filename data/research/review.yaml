# What the reviewer takes off, in bits. One bit sends a developer's word to review, and three reject it.
bits:
  conflict: 1
  # Coordinates outside the area that their own document names. They are in review anyway, and should stay there.
  at_odds: 0.1
  stale: 1
  # A status that the place has passed, which nobody need be asked about.
  overtaken: 3
  misattributed: 1.5
  invented: 1.5
  # Any doubt of a model, whose errors are like the extractor's.
  model: 1

# A document that was this old when it was first gathered is no news of a launch.
stale_days: 1095

# A delivery date is stale this long after it has passed.
grace_days: 180

# The statuses that a project passes through, in order.
progress: [announced, under construction, built, demolished]
