# How the candidates of a query are ranked. docs/resolve.md explains the score.

# A name that matches less well than this is no answer.
least_match: 0.6
# Nor is one whose match is less than this share of the best.
least_of_best: 0.68

# The most that a candidate loses for having no popularity, and for the clicks that go to another after the same query.
popularity_share: 0.06
click_share: 0.3

# What a match counts for, by the kind of name.
names: {main: 1, translation: 0.995, alias: 0.99, former: 0.96}

# What each type counts for on a page of a portal.
surfaces:
  rent: {area: 1, community: 1, development: 0.93, building: 0.93, poi: 0.86, developer: 0.8}
  buy: {area: 1, community: 1, development: 0.93, building: 0.93, poi: 0.86, developer: 0.8}
  new-projects: {developer: 1, development: 0.9, community: 0.82, area: 0.82, building: 0.82, poi: 0.78}

# The popularity that the map suggests, from 0 to 1, is the sum of these.
map:
  types: {area: 0.4, community: 0.35, development: 0.25, developer: 0.25, building: 0.1, poi: 0.05}
  # In full for a place that holds, or is the capital of one that holds, 100,000 others, or has 10 million people.
  size: 0.4
  # In full for a place with 30 names.
  names: 0.2

# An announced place's popularity starts at 1 and halves in so many days.
recency_half_life: 45

# What parts a place from the one that it lies in or belongs to.
separators: [",", "،", "，", "、", ";", " - ", " – ", " by ", " in ", " at ", " @ ", " في ", " من ", " à ", " в ", "(", ")", ">", "|"]
