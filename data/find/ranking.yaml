# A place's score is the logarithm of a product: one factor for each wish, and those under `order`.
# Together, `likely` and the factors of `order` never take a yes below an unknown, nor an unknown below a no.
fit:
  likely: 0.3           # the least for a yes: at the edge of a distance, or on another day than today
  unknown: 0.01
  suggested: 0.04       # an unknown with a sign in its favour, such as "Sushi" in the name
  "no": 0.0002
  alike: 0.002          # a kind that comes close
  other_kind: 0.000001  # a bank is no answer to a wish for a café, however near

order:
  per_fact: 1.02        # for each thing that is known of a place
  most_facts: 5
  not_poi: 0.7
  words: 2              # for the best BM25 score on words that are in no wish, where there are wishes
  seen: 0.2             # it was shown for an earlier message, and the conversation went on

near_m: 400
street_m: 60
dense_weight: 0

# The chance that a person has an answer to a question. It is multiplied by the bits that an answer would give.
answerable: {kind: 1, area: 0.5, near: 0.9, cuisine: 0.9, feature: 0.5, open: 0.5}
