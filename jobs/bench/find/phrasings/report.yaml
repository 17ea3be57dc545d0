# How the customers of the reported half talk. tune.yaml describes the fields.
# Whoever works on the agent must not read this file: the reported figures hold only while its words are new to the agent.

frames:
  browse:
    - I'm after {a kind}
    - Any ideas for {a kind}?
    - "{a kind}, anything really"
    - Could you point me to {a kind}?
    - Trying to track down {a kind}
    - Hello! What have you got in the way of {a kind}?
    - Thinking about {a kind}, open to suggestions
    - Help me pick {a kind}
  request:
    - I'm after {a kind} {clause}
    - "{a kind}, {clause}"
    - Do you know {a kind} {clause}?
    - Trying to track down {a kind} {clause}
    - Got {a kind} {clause}? That part is a must
    - Could you point me to {a kind} {clause}?
    - My friend told me about {a kind} {clause}
  answer:
    - One {clause}
    - Something {clause} would be great
    - Preferably {clause}
    - Let's say {clause}
    - I was hoping for one {clause}
    - Probably {clause}, yeah
  add:
    - Well, I want one {clause}
    - "One more thing: {clause}"
    - Those aren't it. Try something {clause}
    - It'd help if it was a place {clause}
    - I remember it's one {clause}
  agree: ["Yeah", "Yes, exactly", "Correct", "Yup, that would be good", "Definitely"]
  shrug:
    - I have no preference there
    - Not fussed
    - It really doesn't matter to me
    - Any is fine
    - I don't know
    - Up to you
    - Either way, I'm easy
  give_up: ["Can't think of anything else", "That's everything. What else is there?", "Still not it, keep going", "Nope, nothing more"]
  withdraw:
    - Scratch {old}, that was a mistake
    - On second thought, {old} doesn't matter
    - Wait, no need for one {old clause}
    - You can drop the bit about {old}
    - I changed my mind, I no longer care about {old}
  replace:
    - Wait, make that {new} rather than {old}
    - I got that wrong, it's {new}, not {old}
    - On second thought, let's go for one {clause}
    - Scratch {old}, I want one {clause}

clauses:
  area: ["somewhere in {value}", "in or around {value}", "in the {value} neighbourhood", "out in {value}"]
  near: ["right near {value}", "not far from {value}", "a short walk from {value}", "beside {value}", "around the corner from {value}"]
  cuisine: ["that serves {value}", "known for {value}", "where I can get {value}", "doing {value}"]
  feature: ["that's got {value}", "where there's {value}", "which has {value}"]
  open: ["that will be open {value}", "which is open {value}", "I can go to {value}"]

times:
  now: [at the moment, just now]
  part: ["{day} in the {part}", "sometime {day} {part}"]
  hour: ["around {hour} {day}", "on {day} at {hour}", "{hour} on {day}"]

kinds:
  restaurant: [a sit-down restaurant, somewhere to have a meal, a dinner spot]
  cafe: [a coffee house, somewhere for a cappuccino, a spot for coffee]
  fast_food: [a fast food outlet, something quick to eat]
  pub: [an alehouse, a place for a beer]
  bar: [a lounge bar, a place to have a drink]
  nightclub: [somewhere to go clubbing]
  ice_cream: [an ice cream parlour]
  bakery: [a bakeshop, a place for fresh bread]
  butcher: [a meat market]
  greengrocer: [a fruit and vegetable market]
  supermarket: [a grocer, a place to do my food shopping]
  convenience: [a convenience shop, a minimarket]
  alcohol: [a bottle shop, a beer and wine store]
  pharmacy: [a drug store, a place to pick up medicine]
  dentist: [a dental clinic]
  doctors: [a family physician]
  veterinary: [a veterinarian]
  optician: [an eyewear store]
  bank: [somewhere to do my banking]
  post_office: [a postal outlet]
  library: [a public library branch]
  community_centre: [a community hall]
  place_of_worship: [a house of worship]
  cinema: [a place to catch a film]
  theatre: [somewhere to see a play]
  hotel: [a room for the night, somewhere to stay overnight]
  hostel: [a youth hostel]
  park: [a public park]
  fitness_centre: [a health club]
  fuel: [a filling station]
  parking: [a parking garage]
  car_repair: [a garage to fix my car]
  bicycle: [a cycle store]
  clothes: [an apparel store, a place to shop for clothing]
  shoes: [a footwear store]
  books: [a bookseller]
  gift: [a place to buy presents]
  florist: [a place to get a bouquet]
  hardware: [a place that sells tools]
  hairdresser: [a hair stylist, a place to get my hair cut]
  beauty: [a beauty parlour]
  laundry: [a coin laundry]
cuisines:
  japanese: [Japanese cuisine]
  chinese: [Chinese dishes, Cantonese]
  vietnamese: [Vietnamese cooking]
  indian: [Indian curries]
  mexican: [burritos]
  italian: [Italian cooking]
  thai: [Thai dishes]
  pizza: [pizzas]
  burger: [a cheeseburger]
  sandwich: [a good sandwich]
  seafood: [fish and shellfish]
features:
  Wi-Fi: [an internet connection, wi fi]
  Outdoor seating: [seats outdoors, somewhere to sit outside]
  Wheelchair accessible: [access for a wheelchair user, barrier-free entry]
  Drive-through: [a drive-thru lane]
  Dogs welcome: [room for my dog]
  Takeaway: [take-out service]
  Vegan options: [something for vegans]
  Vegetarian options: [meat-free meals]
  Gluten-free options: [dishes without gluten]
