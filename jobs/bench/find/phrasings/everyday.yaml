# The plain names of things, which the customers of both halves use.

# The categories that a target may have, and what people call each.
kinds:
  restaurant: [a restaurant]
  cafe: [a cafe, a café, a coffee shop]
  fast_food: [a fast food place, fast food]
  pub: [a pub]
  bar: [a bar]
  nightclub: [a nightclub, a night club]
  ice_cream: [an ice cream shop, ice cream]
  bakery: [a bakery]
  butcher: [a butcher, a butcher's]
  deli: [a deli]
  greengrocer: [a greengrocer, a produce store]
  supermarket: [a supermarket, a grocery store]
  convenience: [a convenience store, a corner store]
  alcohol: [a liquor store]
  pharmacy: [a pharmacy, a drugstore]
  dentist: [a dentist]
  doctors: [a doctor, a doctor's office]
  clinic: [a clinic]
  hospital: [a hospital]
  veterinary: [a vet]
  optician: [an optician]
  bank: [a bank]
  atm: [an ATM, a cash machine]
  bureau_de_change: [a currency exchange]
  post_office: [a post office]
  library: [a library]
  school: [a school]
  kindergarten: [a kindergarten, a preschool]
  community_centre: [a community centre, a community center]
  place_of_worship: [a place of worship]
  cinema: [a cinema, a movie theater]
  theatre: [a theatre, a theater]
  museum: [a museum]
  gallery: [an art gallery]
  hotel: [a hotel]
  hostel: [a hostel]
  guest_house: [a guest house, a B&B]
  park: [a park]
  playground: [a playground]
  sports_centre: [a sports centre]
  fitness_centre: [a gym, a fitness centre]
  swimming_pool: [a swimming pool]
  fuel: [a gas station, a petrol station]
  parking: [a parking lot, a car park, parking]
  car_rental: [a car rental]
  car_repair: [a car repair shop, an auto repair shop]
  car: [a car dealer]
  bicycle: [a bike shop, a bicycle shop]
  clothes: [a clothing store, a clothes shop]
  shoes: [a shoe store, a shoe shop]
  jewelry: [a jewelry store, a jeweller]
  books: [a bookstore, a bookshop]
  gift: [a gift shop]
  toys: [a toy store]
  florist: [a florist, a flower shop]
  furniture: [a furniture store]
  hardware: [a hardware store]
  electronics: [an electronics store]
  computer: [a computer store]
  mobile_phone: [a phone shop, a cell phone store]
  sports: [a sports shop, a sporting goods store]
  outdoor: [an outdoor store]
  pet: [a pet store, a pet shop]
  department_store: [a department store]
  mall: [a mall, a shopping centre]
  hairdresser: [a hairdresser, a hair salon]
  beauty: [a beauty salon]
  laundry: [a laundromat, a laundry]
  dry_cleaning: [a dry cleaner]
  travel_agency: [a travel agency, a travel agent]

# A cuisine is called by its tag's value, or by these.
cuisines:
  burger: [burgers]
  sandwich: [sandwiches]
  coffee_shop: [coffee]
  donut: [donuts, doughnuts]
  noodle: [noodles]
  steak_house: [steak]
  fish_and_chips: [fish & chips]
  barbecue: [BBQ]
  kebab: [kebabs]
  crepe: [crepes]
  regional: [local food]

# The labels of the features table that people ask for. A place whose tag `key` says "no" is known to lack one.
features:
  - {label: Wi-Fi, key: internet_access, says: [wifi, Wi-Fi, internet]}
  - {label: Outdoor seating, key: outdoor_seating, says: [outdoor seating, a patio]}
  - {label: Wheelchair accessible, key: wheelchair, says: [wheelchair access]}
  - {label: Drive-through, key: drive_through, says: [a drive-through, a drive thru]}
  - {label: Dogs welcome, key: dog, says: [dogs allowed]}
  - {label: Takeaway, key: takeaway, says: [takeaway, takeout]}
  - {label: Vegan options, key: "diet:vegan", says: [vegan options, vegan food]}
  - {label: Vegetarian options, key: "diet:vegetarian", says: [vegetarian options, vegetarian food]}
  - {label: Gluten-free options, key: "diet:gluten_free", says: [gluten-free options, gluten free food]}

# The categories that people find their way by.
landmarks: [station, ferry_terminal, park, garden, beach, marina, stadium, sports_centre, museum, gallery, attraction, monument,
  theatre, cinema, arts_centre, library, university, college, school, hospital, townhall, courthouse, community_centre,
  place_of_worship, mall, marketplace, hotel]

# How words in names are cut short or respelt.
shorthands:
  {Street: St, Avenue: Ave, Road: Rd, Drive: Dr, Saint: St, St.: Saint, Mount: Mt, Station: Stn, Square: Sq, Centre: Center,
    Center: Centre, Theatre: Theater, Harbour: Harbor, and: "&", "&": and}
