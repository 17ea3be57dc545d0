# How the customers of the tuning half talk.

# Whole messages. {a kind} has its article and {kind} has none. {clause} is one of the clauses below, and {old} and {new} are bare values.
frames:
  # An opening with a category only.
  browse:
    - I'm looking for {a kind}
    - "{kind}"
    - Can you suggest {a kind}?
    - Just browsing, maybe {a kind}
    - Hi, I need {a kind}
    - Where can I find {a kind}?
    - Know of {a kind}? Not sure what I want yet
    - Show me {a kind} please
  # An opening with one requirement.
  request:
    - I'm looking for {a kind} {clause}
    - "{kind} {clause}"
    - Is there {a kind} {clause}?
    - I need {a kind}, and it has to be one {clause}
    - Find me {a kind} {clause} please
    - Hey, can you recommend {a kind} {clause}?
    - We want {a kind} {clause}, thanks
  # An answer to a question about one slot.
  answer:
    - "{clause}"
    - Somewhere {clause}
    - "{clause}, please"
    - I'd like one {clause}
    - Ideally {clause}
    - Hmm, one {clause} I think
  # An answer to an open question.
  add:
    - It should be one {clause}
    - Also, {clause}
    - Not those. Anything {clause}?
    - I'd prefer somewhere {clause}
    - Oh, and {clause} if possible
  agree: ["Yes", "Yes please", "Yeah, that's right", "Yep", "Sure, that one"]
  shrug:
    - No preference
    - I don't mind
    - Doesn't matter
    - Not sure, anything is fine
    - Don't care really
    - No idea
    - Whatever you think
  # An answer to an open question when the card has no more.
  give_up: ["That's all I know", "Nothing else. Any others?", "None of those, show me more", "No, that's it"]
  withdraw:
    - Actually, forget {old}
    - Never mind about {old}
    - It doesn't have to be one {old clause} after all
    - Sorry, ignore what I said about {old}
    - I don't need {old} any more
  replace:
    - Actually, {new} instead of {old}
    - Sorry, not {old}, I meant {new}
    - "Change of plan: one {clause} instead"
    - Forget {old}. Make it one {clause}

# A fact as it follows a noun.
clauses:
  area: ["in {value}", "around {value}", "in the {value} area", "over in {value}"]
  near: ["near {value}", "close to {value}", "by {value}", "next to {value}", "within walking distance of {value}"]
  cuisine: ["serving {value}", "that does {value}", "for {value}", "with {value} on the menu"]
  feature: ["with {value}", "that has {value}", "offering {value}"]
  open: ["open {value}", "that's open {value}", "still open {value}"]

times:
  now: [now, right now]
  part: ["{day} {part}", "on {day} {part}"]
  hour: ["{day} at {hour}", "at {hour} on {day}", "{day} {hour}"]

# Paraphrases that only this half uses.
kinds:
  restaurant: [a place to eat, somewhere for dinner, an eatery]
  cafe: [a coffee place, somewhere to grab a latte, an espresso bar]
  fast_food: [a quick bite, a fast food joint]
  pub: [a tavern, somewhere for a pint]
  bar: [a cocktail bar, somewhere for drinks]
  nightclub: [a dance club]
  ice_cream: [a gelato place]
  bakery: [a bread shop, somewhere to buy pastries]
  butcher: [a meat shop]
  greengrocer: [a fruit and veg shop]
  supermarket: [somewhere to buy groceries]
  convenience: [a mini mart, a corner shop]
  alcohol: [an off-licence, somewhere to buy booze]
  pharmacy: [a chemist, somewhere to fill a prescription]
  dentist: [a dental office]
  doctors: [a GP]
  veterinary: [an animal hospital]
  optician: [somewhere to get glasses]
  bank: [a bank branch]
  post_office: [somewhere to mail a parcel]
  library: [somewhere to borrow books]
  community_centre: [a rec centre]
  place_of_worship: [somewhere to pray]
  cinema: [somewhere to see a movie]
  theatre: [a playhouse]
  hotel: [a place to stay, a hotel room]
  hostel: [a backpackers]
  park: [some green space]
  fitness_centre: [somewhere to work out]
  fuel: [somewhere to get gas]
  parking: [somewhere to park]
  car_repair: [a mechanic]
  bicycle: [somewhere to get my bike fixed]
  clothes: [a fashion boutique, somewhere to buy clothes]
  shoes: [somewhere to buy sneakers]
  books: [somewhere to buy books]
  gift: [a souvenir shop]
  florist: [somewhere to buy flowers]
  hardware: [a DIY store]
  hairdresser: [somewhere to get a haircut, a barber]
  beauty: [a nail salon]
  laundry: [a launderette]
cuisines:
  japanese: [Japanese food]
  chinese: [Chinese food, dim sum]
  vietnamese: [pho]
  indian: [curry]
  mexican: [tacos]
  italian: [Italian food]
  thai: [pad thai]
  pizza: [a slice of pizza]
  burger: [hamburgers]
  sandwich: [subs]
  seafood: [fresh seafood]
features:
  Wi-Fi: [wireless, free wifi]
  Outdoor seating: [a terrace, tables outside]
  Wheelchair accessible: [step-free access, an accessible entrance]
  Drive-through: [a drive-up window]
  Dogs welcome: [a dog-friendly policy]
  Takeaway: [food to go]
  Vegan options: [plant-based dishes]
  Vegetarian options: [veggie dishes]
  Gluten-free options: [coeliac options]
