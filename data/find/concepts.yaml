# What a person can wish for. The files in words/ say how, in each language.

# A kind is the category that has its id, and any under `also`. One that is not listed here is just that category.
#
#   usual     those of its categories that come first
#   like      categories that come close
#   label     how it is shown, if not as its id
kinds:
  food: {label: place to eat, also: [restaurant, fast_food, food_court], usual: [restaurant], like: [cafe, pub, deli, bakery, bar, ice_cream]}
  drink: {label: bar or pub, also: [bar, pub, biergarten], like: [nightclub, brewery]}
  lodging: {label: place to stay, also: [hotel, motel, hostel, guest_house, apartment, chalet], usual: [hotel], like: [camp_site]}
  groceries: {label: grocery, also: [supermarket, grocery], like: [convenience, greengrocer, deli, marketplace]}
  sight: {also: [attraction, museum, viewpoint, monument, castle, gallery, aquarium, zoo], like: [artwork, memorial, garden, ruins]}
  outing: {label: outing with children, also: [playground, zoo, aquarium, theme_park, water_park, beach, park], like: [museum, garden]}
  cafe: {label: café, also: [coffee], like: [bakery, tea, ice_cream]}
  restaurant: {like: [fast_food, food_court, pub]}
  fast_food: {like: [restaurant, food_court, deli]}
  bar: {like: [pub, biergarten, nightclub]}
  pub: {like: [bar, biergarten, brewery]}
  nightclub: {like: [bar]}
  bakery: {also: [pastry], like: [confectionery, cafe]}
  confectionery: {label: sweet shop, also: [chocolate], like: [pastry]}
  ice_cream: {like: [confectionery, cafe]}
  supermarket: {also: [grocery], like: [convenience, greengrocer]}
  convenience: {label: convenience store, like: [supermarket, kiosk, grocery]}
  greengrocer: {like: [supermarket, farm]}
  alcohol: {label: liquor store, also: [wine], like: [beverages]}
  marketplace: {label: market, like: [supermarket, greengrocer]}
  mall: {also: [shopping_centre], like: [department_store]}
  department_store: {like: [mall, variety_store]}
  clothes: {label: clothes shop, also: [fashion, boutique], like: [shoes, department_store]}
  shoes: {label: shoe shop}
  books: {label: bookshop}
  bicycle: {label: bicycle shop, like: [bicycle_rental]}
  electronics: {label: electronics shop, like: [computer, mobile_phone, hifi]}
  computer: {label: computer shop, like: [electronics]}
  mobile_phone: {label: phone shop, like: [electronics]}
  hardware: {label: hardware shop, also: [doityourself]}
  sports: {label: sports shop, like: [outdoor]}
  jewelry: {label: jeweller, also: [jewellery], like: [watches]}
  second_hand: {also: [charity], like: [antiques]}
  laundry: {like: [dry_cleaning]}
  dry_cleaning: {like: [laundry]}
  hairdresser: {like: [beauty]}
  beauty: {label: beauty salon, like: [hairdresser, massage, cosmetics, spa]}
  massage: {like: [beauty, spa]}
  pharmacy: {like: [chemist]}
  doctors: {label: doctor, also: [doctor], like: [clinic, hospital]}
  clinic: {like: [doctors, hospital]}
  hospital: {like: [clinic]}
  veterinary: {label: vet}
  bank: {like: [atm]}
  atm: {label: cash machine, like: [bank]}
  fuel: {label: filling station}
  hotel: {like: [motel, guest_house, hostel]}
  motel: {like: [hotel]}
  hostel: {like: [guest_house, hotel]}
  guest_house: {also: [bed_and_breakfast], like: [hotel, hostel]}
  school: {like: [college, kindergarten]}
  kindergarten: {also: [childcare, preschool], like: [school]}
  university: {like: [college]}
  college: {like: [university]}
  church: {also: [christian, cathedral, chapel], like: [place_of_worship]}
  mosque: {also: [muslim]}
  synagogue: {also: [jewish]}
  temple: {also: [buddhist, hindu, sikh, shinto, taoist], like: [place_of_worship]}
  museum: {like: [gallery]}
  gallery: {also: [art], like: [museum, arts_centre]}
  theatre: {like: [arts_centre]}
  park: {like: [garden, recreation_ground, nature_reserve, playground, dog_park]}
  garden: {like: [park]}
  playground: {like: [park]}
  beach: {also: [beach_resort]}
  fitness_centre: {label: gym, also: [gym, fitness], like: [sports_centre]}
  sports_centre: {like: [fitness_centre, stadium, swimming_pool, community_centre]}
  swimming_pool: {also: [swimming], like: [water_park, sports_centre]}
  community_centre: {like: [social_centre, social_facility, sports_centre]}
  station: {also: [halt, train_station], like: [bus_station, tram_stop]}
  harbour: {label: port, also: [marina, port], like: [ferry_terminal]}
  aerodrome: {label: airport, like: [terminal]}
  parking: {label: car park, like: [parking_entrance]}
  information: {label: tourist information}
  townhall: {label: town hall}

# The tags whose values are further categories of a place, and for some categories, the tag that refines them.
category_keys: [amenity, shop, tourism, leisure, healthcare, craft]
refinements: {place_of_worship: religion, pitch: sport, sports_centre: sport}

# Categories that may have a cuisine.
serve_food: [restaurant, fast_food, food_court, cafe, pub, bar, biergarten, bakery, pastry, deli, ice_cream]

# Categories that people steer by, which a question offers as answers.
landmarks: [station, bus_station, ferry_terminal, aerodrome, attraction, museum, monument, castle, stadium, university, college, hospital,
  park, garden, beach, marina, mall, marketplace, theatre, cinema, library, townhall, casino, community_centre, place_of_worship]

# The tags whose text is searched.
text_keys: [description, brand, operator, sport, religion, denomination]

# The cuisines that each wider one takes in.
cuisines:
  asian: [chinese, japanese, korean, thai, vietnamese, malaysian, indonesian, filipino, taiwanese, noodle, sushi, ramen, dim_sum]
  japanese: [sushi, ramen]
  chinese: [dim_sum, cantonese, sichuan, hotpot, dumpling]
  italian: [pizza, pasta, italian_pizza]
  pizza: [italian_pizza]
  mexican: [tacos, tex_mex, burrito]
  american: [burger, diner, hot_dog]
  indian: [curry]
  spanish: [tapas]
  french: [crepe]
  seafood: [fish, fish_and_chips, oyster]
  middle_eastern: [lebanese, arab, persian, turkish, falafel, kebab, shawarma]
  mediterranean: [greek, lebanese]
  noodle: [ramen, noodles]
  steak_house: [steak]
  barbecue: [bbq]
  burger: [burgers]
  sandwich: [sandwiches]
  coffee_shop: [coffee]
  dessert: [cake, ice_cream, frozen_yogurt, donut]

# A feature is there if a tag passes `has`, and is known not to be if one passes `lacks`. Otherwise it is unknown.
# One that is marked `asked` may be the subject of a question.
features:
  wifi: {label: Wi-Fi, asked: true, has: ["internet_access=wlan,yes,wifi", "wifi=yes,free"], lacks: [internet_access=no, wifi=no]}
  outdoor_seating:
    label: Outdoor seating
    asked: true
    has: ["outdoor_seating=yes,only,terrace,patio,garden,sidewalk,street,balcony,roof,veranda"]
    lacks: [outdoor_seating=no]
  wheelchair: {label: Wheelchair accessible, asked: true, has: ["wheelchair=yes,designated"], lacks: [wheelchair=no]}
  drive_through: {label: Drive-through, asked: true, has: [drive_through=yes], lacks: [drive_through=no]}
  dogs: {label: Dogs welcome, asked: true, has: ["dog=yes,leashed,unleashed"], lacks: [dog=no]}
  takeaway: {label: Takeaway, asked: true, has: ["takeaway=yes,only"], lacks: [takeaway=no]}
  delivery: {label: Delivery, asked: true, has: ["delivery=yes,only"], lacks: [delivery=no]}
  vegan: {label: Vegan options, asked: true, has: ["diet:vegan=yes,only", cuisine=vegan], lacks: ["diet:vegan=no"]}
  vegetarian:
    label: Vegetarian options
    asked: true
    has: ["diet:vegetarian=yes,only", "diet:vegan=yes,only", "cuisine=vegetarian,vegan"]
    lacks: ["diet:vegetarian=no"]
  gluten_free: {label: Gluten-free options, asked: true, has: ["diet:gluten_free=yes,only"], lacks: ["diet:gluten_free=no"]}
  halal: {label: Halal, has: ["diet:halal=yes,only", cuisine=halal], lacks: ["diet:halal=no"]}
  kosher: {label: Kosher, has: ["diet:kosher=yes,only", cuisine=kosher], lacks: ["diet:kosher=no"]}
  organic: {label: Organic, has: ["organic=yes,only"], lacks: [organic=no]}
  menu: {label: Menu online, has: ["website:menu"]}
  website: {label: Website, has: [website, "contact:website"]}
  smoking: {label: Smoking allowed, has: ["smoking=yes,outside,separated,isolated,dedicated"], lacks: [smoking=no]}
  smoke_free: {label: Smoke-free, has: ["smoking=no,outside"], lacks: ["smoking=yes,dedicated"]}
  air_conditioning: {label: Air conditioning, has: [air_conditioning=yes], lacks: [air_conditioning=no]}
  toilets: {label: Toilets, has: ["toilets=yes,customers"], lacks: [toilets=no]}
  atm: {label: Cash machine, has: [atm=yes, amenity=atm], lacks: [atm=no]}
  cards:
    label: Cards accepted
    has: ["payment:cards=yes", "payment:credit_cards=yes", "payment:debit_cards=yes", "payment:visa=yes", "payment:mastercard=yes"]
    lacks: ["payment:cards=no", "payment:credit_cards=no", "payment:cash=only"]
  bitcoin: {label: Bitcoin accepted, has: ["payment:bitcoin=yes", "currency:XBT=yes"], lacks: ["payment:bitcoin=no"]}
  free: {label: Free of charge, has: [fee=no], lacks: [fee=yes]}
  reservation: {label: Takes reservations, has: ["reservation=yes,required,recommended"], lacks: [reservation=no]}
  live_music: {label: Live music, has: [live_music=yes], lacks: [live_music=no]}
  children: {label: Good for children, has: [kids_area=yes, highchair, changing_table=yes]}
  pool: {label: Swimming pool, has: [swimming_pool, leisure=swimming_pool], lacks: [swimming_pool=no]}
  brewery: {label: Brews its own beer, has: [microbrewery=yes, craft=brewery], lacks: [microbrewery=no]}
  three_stars: {label: Three stars, has: ["stars=3,3s"], lacks: ["stars=1,2,4,5"]}
  four_stars: {label: Four stars, has: ["stars=4,4s"], lacks: ["stars=1,2,3,5"]}
  five_stars: {label: Five stars, has: ["stars=5,5s"], lacks: ["stars=1,2,3,4"]}
  # Three places of one name and kind are a chain too.
  chain: {label: Chain, has: [brand, "brand:wikidata"]}

# Parts of a day, from and to an hour. Those past 24 run into the next day.
day_parts:
  early: {from: 4, to: 7.5}
  morning: {from: 6, to: 11}
  lunchtime: {from: 12, to: 14}
  afternoon: {from: 14, to: 17}
  evening: {from: 18.5, to: 22}
  late: {from: 21, to: 29}
  overnight: {from: 24, to: 29}
