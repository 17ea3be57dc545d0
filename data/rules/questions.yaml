# What a note may ask its merchants, and what their sheet of answers may hold. Of two questions of equal worth, the first wins.
#
#   label       heads its column in the sheet, as do `ask`, `tag`, `field` and `spellings`
#   ask         the question; one without is never asked
#   tag         the OSM tag that answers it
#   field       the field of data/facts/fields.yaml that does
#   share       the share of places taken to say yes until their tags say more. A question splits a list best at 0.5.
#               These are guesses; hours and cuisines differ from place to place, and a website filters little.
#   open        it has no yes or no, so its share stays as it is
#   categories  those of notes.yaml that it is asked of; by default, all
- {label: Opening hours, ask: "When are you open?", field: opening_hours, share: 0.5, open: true, spellings: [hours, opening_times]}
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
- {label: Cuisine, ask: "What kind of food do you serve?", tag: cuisine, field: cuisine, share: 0.5, open: true, categories: [restaurants]}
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
- {label: Website, ask: "What is your website?", field: website, share: 0.1, open: true}
- {label: Drive-through, ask: "Is there a drive-through?", tag: drive_through, share: 0.05, categories: [cafes, pharmacies]}
- {label: Phone, field: phone, spellings: [telephone, phone_number]}
- {label: Address, field: address}
