# What a note may ask its merchants, and what their sheet of answers may hold. Of two questions of equal worth, the first wins.
# The shares and chances are guesses, not measurements.
#
#   label       heads its column in the sheet, as do `ask`, `tag`, `field` and `spellings`
#   ask         the question; one without is never asked
#   tag         the OSM tag that answers it
#   field       the field of data/facts/fields.yaml that does
#   share       the share of places taken to say yes until their tags say more. A question splits a list best at 0.5.
#   differ      for a question with no yes or no, the chance that two places' answers would part them in a reader's search
#   categories  those of notes.yaml that it is asked of; by default, all
- {label: Opening hours, ask: "When are you open?", field: opening_hours, differ: 0.9, spellings: [hours, opening_times]}
- label: Wi-Fi
  ask: Is there Wi-Fi?
  tag: internet_access
  share: 0.5
  categories: [cafes, restaurants, bars, hotels, libraries]
  spellings: [wlan, internet]
- label: Outdoor seating
  ask: Can people sit outside?
  tag: outdoor_seating
  share: 0.5
  categories: [cafes, restaurants, bars, bakeries]
  spellings: [terrace]
- {label: Wheelchair accessible, ask: "Can a wheelchair get in?", tag: wheelchair, share: 0.6}
- {label: Cuisine, ask: "What kind of food do you serve?", tag: cuisine, field: cuisine, differ: 0.7, categories: [restaurants]}
- {label: Dogs welcome, ask: "Are dogs welcome?", tag: dog, share: 0.3, categories: [cafes, restaurants, bars, parks, hotels], spellings: [dogs]}
- {label: Vegan options, ask: "Are there vegan options?", tag: "diet:vegan", share: 0.3, categories: [cafes, restaurants, bakeries], spellings: [vegan]}
- {label: Vegetarian options, ask: "Are there vegetarian options?", tag: "diet:vegetarian", share: 0.8, categories: [restaurants], spellings: [vegetarian]}
- label: Gluten-free options
  ask: Are there gluten-free options?
  tag: "diet:gluten_free"
  share: 0.2
  categories: [cafes, restaurants, bakeries]
  spellings: [gluten_free]
- {label: Takeaway, ask: "Can people take food away?", tag: takeaway, share: 0.8, categories: [cafes, restaurants], spellings: [takeout]}
- {label: Website, ask: "What is your website?", field: website, differ: 0.2}
- {label: Drive-through, ask: "Is there a drive-through?", tag: drive_through, share: 0.05, categories: [cafes, pharmacies]}
- {label: Phone, field: phone, spellings: [telephone, phone_number]}
- {label: Address, field: address}
