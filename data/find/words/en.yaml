# English. docs/find.md explains the keys. Case, accents, hyphens, apostrophes and a plural's -s do not matter.
# Every category and cuisine of a release is also known by its own name, so only other words for it are listed.

kinds:
  food: [place to eat, somewhere to eat, something to eat, food place, food spot]
  drink: [bar or pub, pub or bar, watering hole, drinking hole, drinking spot]
  lodging: [accommodation, lodging, place to stay, somewhere to stay, place to sleep]
  groceries: [grocery, grocery store, grocery shop, grocer, food store, food shop, food market]
  sight: [sight, sightseeing, tourist attraction, things to see, things to do, something to see, tourist spot]
  cafe: [cafe, caffe, caff, coffee shop, coffeeshop, coffee house, coffeehouse, coffee bar, coffee place, coffee spot, coffee joint,
    espresso bar, tea room, tearoom, tea house, teahouse, roastery, cafeteria]
  restaurant: [restaurant, resto, eatery, bistro, brasserie, diner, trattoria, dining room, eating house, eating place, sit down meal,
    sit down place, sit down dinner, table service, fine dining]
  fast_food: [fast food, fastfood, fast food restaurant, quick bite, quick meal, quick eat, quick service, quick service restaurant,
    counter service, snack bar, junk food, food truck, food cart, food stand, takeaway joint, takeout joint, greasy spoon]
  bar: [bar, cocktail bar, wine bar, lounge, cocktail lounge, sports bar, speakeasy, saloon]
  pub: [pub, public house, tavern, alehouse, ale house, taproom, tap room, taphouse, tap house, gastropub, brewpub, boozer, beer hall]
  biergarten: [beer garden]
  nightclub: [nightclub, night club, disco, discotheque, dance club, clubbing]
  bakery: [bakery, baker, bakeshop, bake shop, bakehouse, patisserie, boulangerie, pastry shop, cake shop, bread shop]
  confectionery: [sweet shop, candy store, candy shop, chocolate shop, chocolatier, confectioner]
  ice_cream: [ice cream parlour, ice cream parlor, ice cream shop, gelateria]
  deli: [deli, delicatessen]
  butcher: [butcher, butchery, meat shop, meat market]
  seafood: [fishmonger, fish shop, fish market]
  supermarket: [supermarket, super market, hypermarket, superstore]
  convenience: [convenience store, convenience shop, corner shop, corner store, mini mart, minimart, mini market, minimarket, bodega]
  greengrocer: [greengrocer, green grocer, produce store, produce market, fruit shop, fruit stand, fruit and veg]
  alcohol: [liquor store, liquor shop, off licence, off license, bottle shop, wine shop, wine store, wine merchant, beer store]
  marketplace: [market, farmers market, souk, souq, bazaar]
  mall: [mall, shopping mall, shopping centre, shopping center, shopping arcade]
  variety_store: [dollar store, pound shop, discount store]
  clothes: [clothes shop, clothes store, clothing, boutique, apparel, fashion, menswear, womenswear, outfitter]
  shoes: [shoe shop, shoe store, footwear]
  books: [bookshop, book shop, bookstore, book store, bookseller]
  bicycle: [bike shop, bike store, bicycle shop, cycle shop, cycling shop, bike repair, bike mechanic]
  bicycle_rental: [bike rental, bike hire, rent a bike, hire a bike]
  car: [car dealer, car dealership, dealership, car showroom]
  car_rental: [car hire, rent a car, hire a car, rental car]
  car_repair: [mechanic, garage, auto repair, auto shop, body shop]
  electronics: [electronics shop, electronics store]
  computer: [computer shop, computer store]
  mobile_phone: [phone shop, phone store, cell phone, cellphone]
  hardware: [hardware, diy, ironmonger, home improvement]
  furniture: [furniture, furnishings]
  florist: [florist, flower shop, flower store]
  gift: [gift shop, souvenir, gift store]
  toys: [toy shop, toy store]
  pet: [pet shop, pet store, pet supplies]
  tailor: [seamstress, alterations]
  newsagent: [newsstand, news stand]
  garden_centre: [garden center, plant nursery]
  sports: [sports shop, sports store, sporting goods]
  outdoor: [outdoor shop, outdoor store, outdoor gear, camping gear]
  music: [record shop, record store, music shop, music store]
  stationery: [stationer, office supplies]
  copyshop: [copy shop, print shop]
  jewelry: [jeweller, jeweler, jewellery, jewelry]
  second_hand: [thrift, charity shop, secondhand, vintage shop, consignment]
  optician: [optician, optometrist, eyewear, eye doctor]
  laundry: [laundry, laundromat, launderette, laundrette]
  dry_cleaning: [dry cleaner]
  hairdresser: [hairdresser, hair dresser, hair salon, barber, barbershop, hair stylist, hairstylist, salon]
  beauty: [beauty salon, beauty parlour, beauty parlor, nail salon, nail bar, beautician, spa, day spa]
  travel_agency: [travel agent]
  estate_agent: [real estate, realtor, estate agency]
  pharmacy: [pharmacy, chemist, drugstore, drug store, pharmacist, apothecary, dispensary, druggist]
  doctors: [doctor, gp, physician, medical practice]
  clinic: [clinic, medical centre, medical center, health centre, health center, urgent care]
  hospital: [hospital, emergency room, infirmary]
  dentist: [dentist, dental, dental clinic, dental surgery, orthodontist]
  veterinary: [vet, veterinarian, animal hospital, animal clinic]
  bank: [bank, bank branch, credit union, building society, financial institution]
  atm: [atm, cash machine, cashpoint, cash point, bank machine, cash dispenser]
  bureau_de_change: [currency exchange, money exchange, money changer]
  post_office: [post office, postal outlet]
  police: [police, police station]
  fuel: [gas station, petrol station, filling station, service station, fuel station, gas bar, servo]
  charging_station: [ev charger, car charger]
  parking: [parking, car park, carpark, parking lot, parking garage, parkade]
  toilets: [public toilet, toilet, restroom, washroom, loo]
  hotel: [hotel, inn, resort]
  hostel: [hostel, backpacker, youth hostel]
  guest_house: [guesthouse, bed and breakfast, b and b, bnb]
  camp_site: [campsite, campground, camping]
  school: [school, high school, primary school, secondary school, elementary]
  kindergarten: [nursery, daycare, day care, preschool, childcare, creche]
  university: [university, uni, campus]
  library: [library, public library, reading room]
  place_of_worship: [house of worship, house of prayer, house of god]
  church: [church, chapel, cathedral]
  mosque: [mosque, masjid]
  synagogue: [synagogue, shul]
  temple: [temple, gurdwara, shrine]
  gallery: [gallery, art gallery]
  artwork: [public art, sculpture, statue, mural]
  cinema: [cinema, movie theatre, movie theater, movie house, picture house, multiplex]
  theatre: [theatre, theater, playhouse, opera, concert hall]
  viewpoint: [lookout, view point, overlook]
  park: [park, green space, greenspace, parkland]
  playground: [playground, play area, play park]
  dog_park: [off leash area]
  beach: [beach, seaside]
  fitness_centre: [gym, fitness, fitness center, fitness club, health club]
  sports_centre: [sports center, leisure centre, rec centre, rec center, recreation centre, recreation center]
  swimming_pool: [pool, lido, aquatic centre]
  stadium: [stadium, arena]
  ice_rink: [skating rink, rink]
  golf_course: [golf]
  community_centre: [community center, community hall]
  station: [station, train station, railway station, metro, subway station, metro station, tube station]
  bus_station: [bus terminal, coach station]
  ferry_terminal: [ferry]
  harbour: [port, harbour, harbor, marina, dock, quay]
  aerodrome: [airport]
  information: [tourist information, tourist office, visitor centre, visitor center]
  townhall: [town hall, city hall]
  embassy: [embassy, consulate]

# What is done or got at a kind of place. These suggest it when no kind is named.
hints:
  food: [eat, eating, food, hungry, starving, peckish, grub, bite, lunch, meal, feed]
  restaurant: [dinner, dine, dining, supper, waiter, waitress, table, sit down, eat out, eating out, proper meal, course, chef, meal]
  fast_food: [quick, fast, snack, counter, fries, hurry, on the go, grab and go, greasy, speedy]
  cafe: [coffee, espresso, latte, cappuccino, flat white, americano, mocha, macchiato, cortado, caffeine, cuppa, java, cup of joe, barista,
    tea, hot drink, hot chocolate, brunch, breakfast, somewhere for breakfast, place for breakfast, spot for breakfast]
  drink: [drink, drinking, thirsty, booze, happy hour, nightlife, night out, tipple]
  bar: [cocktail, martini, nightcap, whisky, whiskey, glass of wine, wine, aperitif, bartender, mixed drink]
  pub: [pint, beer, ale, lager, draught, draft beer, on tap, darts, cold one]
  nightclub: [dance, dancing, dj]
  bakery: [bread, loaf, loaves, croissant, baguette, pastry, baked, baked goods, sourdough, bun, cake, muffin, scone, baking]
  confectionery: [candy, sweets, chocolate]
  groceries: [food shopping, weekly shop, big shop, trolley, provisions, ingredients, stock up, pantry, fridge, aisle]
  convenience: [milk, essentials, odds and ends, corner, lottery]
  greengrocer: [fruit, vegetables, veg, produce]
  butcher: [sausage, mince]
  alcohol: [buy booze, buy wine, buy beer, buy alcohol, liquor, spirits, bottle, bottle of wine, six pack]
  clothes: [shirt, dress, jeans, jacket, trousers, pants, outfit, wardrobe, wear, suit, coat, sweater, garment]
  shoes: [sneakers, boots, trainers, sandals]
  books: [novel, paperback, buy a book, buy books]
  library: [borrow, borrow a book, borrow books, lend, lending, librarian, study, book, check out books, loan]
  bicycle: [bike, puncture, cycling, inner tube]
  car_repair: [oil change, brakes, engine, fix my car, car fixed, car serviced, tyre, tire]
  hardware: [tools, screws, hammer, paint]
  furniture: [sofa, couch, mattress]
  florist: [flowers, bouquet, roses]
  jewelry: [necklace, earrings, bracelet]
  optician: [glasses, spectacles, contact lenses, eye test]
  laundry: [washing, wash my clothes]
  hairdresser: [haircut, hair, trim, shave, blow dry]
  beauty: [manicure, pedicure, facial, nails, waxing]
  pharmacy: [prescription, medicine, medication, meds, pills, painkillers, aspirin, paracetamol, ibuprofen, tablets, drugs, plasters,
    cough, headache, sunscreen]
  doctors: [sick, ill, unwell, check up, checkup, medical]
  hospital: [emergency]
  dentist: [tooth, teeth, toothache, cavity]
  bank: [deposit, cheque, teller, account, mortgage, banking, money, savings, cash, withdraw]
  atm: [cash, withdraw]
  post_office: [stamps, parcel, letter, mail, postage, package]
  fuel: [petrol, gas, gasoline, diesel, fill up, refuel, tank]
  parking: [park the car, park my car, to park, leave the car]
  lodging: [sleep, bed, room, stay the night, spend the night, room for the night, bed for the night, overnight stay, check in, suite]
  school: [pupils, classroom, education, enrol, enroll, teacher, lessons, classes]
  place_of_worship: [pray, prayer, worship, religious, congregation, sermon, mass, faith]
  museum: [exhibition, exhibit, history, artefacts, artifacts]
  gallery: [paintings]
  cinema: [movie, film, flick, big screen, popcorn]
  theatre: [stage, musical, see a play, see a show, performance, drama]
  park: [picnic, grass, trees, greenery, lawn, fresh air, walk the dog, walk my dog, nature, green]
  playground: [swings, slide]
  fitness_centre: [work out, workout, exercise, weights, treadmill]
  swimming_pool: [swim, swimming, laps]
  station: [train]
  deli: [cold cuts, charcuterie, salami]
  mall: [shops under one roof, shopping spree]
  electronics: [gadget, headphones, television, tv, stereo, charger, cable]
  computer: [pc, hard drive, keyboard, printer]
  mobile_phone: [phone, sim card, smartphone, mobile]
  gift: [present, keepsake, trinket]
  toys: [board game, lego, doll]
  pet: [dog food, cat food, pet food, kibble, cat litter]
  veterinary: [sick dog, sick cat, sick pet, vaccination, animal]
  sports: [sportswear, sports gear, sports equipment, running shoes]
  outdoor: [hiking, tent, backpack]
  music: [vinyl, records, cd]
  stationery: [pens, notebook, envelope]
  copyshop: [photocopy, printing, copies, printed]
  dry_cleaning: [dry cleaned, pressed]
  car: [buy a car, new car, used car]
  car_wash: [wash my car, wash the car, car washed]
  massage: [back rub, masseuse, masseur]
  tattoo: [inked, tattooist, piercing]
  travel_agency: [book a trip, book a holiday, book a flight, vacation]
  kindergarten: [toddler, preschooler]
  college: [diploma, higher education]
  community_centre: [community]
  police: [cops, crime, theft, stolen]
  fire_station: [firefighter, fire hall, firehouse, fire brigade]
  sight: [tourist, worth seeing]
  viewpoint: [panorama, vista, scenic]
  garden: [botanical, flower beds]
  beach: [sand, sunbathe]
  sports_centre: [sport, squash, badminton]
  ferry_terminal: [boat]
  charging_station: [charging, recharge, charge my car, electric car]
  outing: [take the kids, take the children, for the kids, for children, family outing]

cuisines:
  american: [american]
  asian: [asian, oriental, pan asian]
  barbecue: [barbecue, bbq, barbeque, ribs, brisket]
  breakfast: [breakfast, brunch, pancakes]
  bubble_tea: [bubble tea, boba]
  burger: [burger, hamburger, cheeseburger, patty]
  chicken: [chicken, fried chicken, wings]
  chinese: [chinese, china, cantonese, szechuan, sichuan, wonton, chow mein, peking duck, dumplings, dim sum]
  coffee_shop: [coffee, coffee shop]
  crepe: [crepe, creperie]
  dessert: [dessert, something sweet]
  donut: [donut, doughnut]
  ethiopian: [ethiopian, injera]
  fish_and_chips: [fish and chips, fish n chips, chippy, chip shop]
  french: [french, france]
  german: [german, germany, schnitzel, bratwurst]
  greek: [greek, greece, souvlaki, gyro, moussaka]
  hot_dog: [hot dog, hotdog]
  ice_cream: [ice cream, icecream, gelato, sorbet]
  indian: [indian, india, curry, tandoori, biryani, naan, masala, dosa, butter chicken, samosa, punjabi]
  italian: [italian, italy, pasta, spaghetti, risotto, lasagna, lasagne, gnocchi]
  japanese: [japanese, japan, izakaya, tempura, teriyaki, udon, bento]
  juice: [juice, smoothie]
  kebab: [kebab, kabob, doner, donair, shawarma]
  korean: [korean, korea, kimchi, bibimbap, bulgogi]
  lebanese: [lebanese, lebanon]
  mediterranean: [mediterranean]
  mexican: [mexican, mexico, taco, burrito, taqueria, enchilada, quesadilla, nachos, tex mex]
  middle_eastern: [middle eastern, arabic, falafel, hummus, mezze]
  noodle: [noodle]
  persian: [persian, iranian]
  pizza: [pizza, pizzeria, slice, margherita, pepperoni]
  ramen: [ramen]
  regional: [regional, local food, local cuisine, local dishes, local specialities, local specialties]
  sandwich: [sandwich, sub, panini, hoagie, sarnie]
  seafood: [seafood, sea food, fish, oysters, lobster, shellfish, crab, prawns, shrimp, mussels]
  spanish: [spanish, spain, paella, tapas]
  steak_house: [steak, steakhouse, steak house]
  sushi: [sushi, sashimi, maki, nigiri, raw fish]
  tea: [tea]
  thai: [thai, thailand, pad thai, tom yum, green curry]
  turkish: [turkish]
  vietnamese: [vietnamese, vietnam, viet, pho, banh mi]

features:
  wifi: [wifi, wi fi, wlan, wireless, internet, online, get online, hotspot, hot spot, laptop, email, connection, connectivity, web access,
    broadband, browse the web, surf the web, work remotely]
  outdoor_seating: [outdoor seating, outdoor, outside, patio, terrace, al fresco, alfresco, open air, in the sun, in the open, courtyard,
    veranda, deck, sidewalk, pavement, outdoor table, table outside, sit out, out of doors, fresh air, sunshine]
  wheelchair: [wheelchair, wheel chair, accessible, accessibility, step free, stepfree, barrier free, disabled, disability, handicap,
    handicapped, mobility, ramp, level access, level entry, stroller, pushchair, pram, buggy, crutches]
  drive_through: [drive through, drive thru, drivethrough, drivethru, drive up, drive in, from the car, from my car, stay in the car,
    stay in my car, without leaving the car, without leaving my car, without getting out]
  dogs: [dog, dog friendly, pet friendly, pet, puppy, pup, pooch, doggy, canine, four legged, hound]
  takeaway: [takeaway, take away, takeout, take out, carry out, carryout, food to go, coffee to go, order to go, it to go, take home,
    take it home, take it away, take it with me, take with me, to take with]
  delivery: [delivery, deliver, delivered]
  vegan: [vegan, plant based, dairy free]
  vegetarian: [vegetarian, veggie, meat free, meatless, herbivore]
  gluten_free: [gluten free, glutenfree, gluten, coeliac, celiac, wheat free]
  halal: [halal]
  kosher: [kosher]
  organic: [organic]
  menu: [menu online, online menu, see the menu, read the menu, menu on the web]
  website: [website, web site, homepage]
  smoking: [smoking, smoke, smoker]
  smoke_free: [smoke free, smokefree, non smoking, nonsmoking, no smoking]
  air_conditioning: [air conditioning, air conditioned, aircon, air con]
  toilets: [toilet, restroom, washroom, bathroom, loo]
  atm: [atm, cash machine, cashpoint, bank machine]
  cards: [card, credit card, debit card, visa, mastercard, contactless]
  bitcoin: [bitcoin, btc, crypto, cryptocurrency]
  free: [free entry, free admission, free of charge, for free, no fee, no charge]
  reservation: [reservation, reserve, book a table, booking, book ahead]
  live_music: [live music, live band]
  children: [kid friendly, child friendly, family friendly, high chair, highchair, changing table, good for children, good for kids]
  pool: [pool, swimming pool]
  brewery: [microbrewery, own beer]
  three_stars: [3 star, three star]
  four_stars: [4 star, four star]
  five_stars: [5 star, five star]
  chain: [chain, franchise]

# Words that mean a feature when they are negated, as in "I can't manage stairs".
shunned:
  wheelchair: [stairs, steps]
  vegetarian: [meat]
  vegan: [animal products, dairy]
  gluten_free: [wheat, gluten]

# Words that mean the lack of a feature.
opposites:
  chain: [independent, indie, locally owned, family run]
  cards: [cash only]

# What no source states. It is searched for as text, and the reply says so.
qualities: [quiet, calm, peaceful, cosy, cozy, romantic, cheap, inexpensive, affordable, budget, expensive, pricey, fancy, upscale, posh,
  luxury, luxurious, lively, trendy, noisy, loud, crowded, busy, touristy, clean, spacious, authentic, healthy, spicy, view, sea view,
  best, top rated, highly rated, popular, christmas, christmas day, easter, public holiday, bank holiday]

times:
  monday: [monday, mon]
  tuesday: [tuesday, tue, tues]
  wednesday: [wednesday, wed, weds]
  thursday: [thursday, thu, thur, thurs]
  friday: [friday, fri]
  saturday: [saturday, sat]
  sunday: [sunday, sun]
  weekend: [weekend, week end]
  weekday: [weekday, week day, workday, weeknight, midweek, during the week]
  daily: [every day, everyday, daily, seven days a week, 7 days a week, all week]
  today: [today, tonight, this morning, this afternoon, this evening]
  tomorrow: [tomorrow, tmrw]
  now: [now, at the moment, currently, open now, right now, currently open, open at the moment, right away, at this hour]
  always: [24 7, 24 hours, 24h, 24 h, 24 hr, 24hrs, twenty four hours, twenty four seven, around the clock, round the clock, never closes,
    never shuts, always open, all hours, day and night, nonstop, non stop]
  early: [early, first thing, dawn, crack of dawn, sunrise, daybreak, before work, early morning, early bird]
  morning: [morning, this morning, for breakfast, breakfast time, before noon, before lunch, forenoon]
  lunchtime: [lunchtime, lunch time, at lunch, lunch hour, lunch break, middle of the day]
  afternoon: [afternoon, this afternoon, after lunch, teatime, tea time]
  evening: [evening, this evening, tonight, night, weeknight, after work, dinner time, dinnertime, suppertime, supper time, dusk]
  late: [late, late night, late at night, late evening, late in the evening, after dark, after hours, night owl, after dinner, into the night]
  overnight: [all night, small hours, wee hours, middle of the night]

hours: {1: [one], 2: [two], 3: [three], 4: [four], 5: [five], 6: [six], 7: [seven], 8: [eight], 9: [nine], 10: [ten], 11: [eleven],
  12: [twelve], 15: [fifteen], 20: [twenty], 30: [thirty], 45: [forty five]}

slots:
  kind: [kind of place, type of place, sort of place, category]
  area: [area, neighbourhood, neighborhood, district, part of town, location, quarter, side of town, hood]
  near: [landmark, distance, proximity, nearness]
  cuisine: [cuisine, kind of food, type of food, sort of food, style of food, cooking]
  feature: [feature, amenity, facility]
  open: [time, hours, opening hours, opening time, timing, day, schedule]

markers:
  article: [the, a, an, some, that, this, of, to, my, our]
  near: [near, near to, nearest to, close to, closer to, closest to, next to, next door to, beside, besides, opposite, across from,
    across the street from, across the road from, adjacent to, not far from, not too far from, walking distance, walkable from, walk from,
    walk of, walk to, stroll from, stroll of, steps from, steps of, steps away from, stones throw, corner from, down the street from,
    down the road from, up the road from, vicinity, in sight of, reach of, handy for, handy to, convenient for, convenient to,
    block from, blocks of, alongside, facing, overlooking, in front of, behind, right by, close by the, just outside, right outside]
  # These lead to a name, but not to a kind of place: "by the Louvre", and yet "a nearby café".
  nearby: [by, around, round, nearby, close, close by, closeby, off, from, toward, towards, at, doorstep, neighbouring, neighboring]
  in: [in, inside, within, "on", along]
  # The person's own position, which is not known.
  here: [near me, near us, near here, around me, around here, close to me, close to us, close to here, from here, my location,
    my current location]
  # A kind after these is a part of the wanted place: "a hotel with a bar".
  with: [with, has]
  far: [far from, away from, far away from, nowhere near]
  not: [not, "no", non, never, without, dont, doesnt, isnt, arent, wont, cant, cannot, shouldnt, mustnt, wouldnt, nothing, nowhere, neither,
    except, excluding, exclude, avoid, avoiding, anything but, anywhere but, everything but, other than, apart from, outside of, hate,
    dislike, sick of, tired of, fed up with, rather than, instead of, allergic to, minus, steer clear of, stay away from, no more]
  or: [or, nor, either]
  # These take a wish back. With none named, it is the last.
  drop: [forget, scratch, scrap, drop, skip, ignore, disregard, cancel, remove, strike, ditch, lose, nix, undo, withdraw that, never mind,
    nevermind, take back, take that back, no longer, any more, anymore, leave out, do without, cross out, cross off, rule out,
    gone off, was wrong, was mistaken, misspoke, a mistake, my mistake, didnt mean, dont bother, dont worry, no need, dont need,
    do not need, dont really need, dont actually need, wont need, wont be needing, doesnt need, does not need, neednt, need not,
    doesnt have to, does not have to, dont have to, not needed, isnt needed, not necessary, isnt necessary, unnecessary, not required,
    isnt required, not essential, not a must, optional, changed my mind about, change of heart about]
  # So do these, after a negation and the wish: "no Wi-Fi needed".
  needed: [needed, necessary, required]
  # These do too, but with none named they answer the question.
  indifferent: [no preference, no pref, dont care, do not care, dont really care, dont mind, do not mind, dont really mind, doesnt matter,
    does not matter, doesnt really matter, no matter, not important, isnt important, unimportant, irrelevant, not fussed, not fussy,
    not picky, not bothered, no idea, not sure, dont know, do not know, dunno, no opinion, all the same, no difference, up to you,
    you choose, you pick, you decide, surprise me, im easy, flexible, indifferent, nothing in particular, nothing special, nothing else]
  any: [any, anything, anywhere, anytime, whatever, wherever, whenever, whichever]
  change: [actually, second thought, changed my mind, change of plan, change of heart, after all, wait, sorry, correction, oops, hang on,
    hold on, come to think, on reflection, thinking about it, i meant, switch, swap, replace, change]
  keep: [still, keep, definitely, must, really, also, too, as well]
  # These start a new clause.
  turn: [but, however, though, instead, rather, make it, make that, as long as, so long as, provided, i want, i need, id like, id prefer,
    i prefer, lets, how about, what about, go for, go with, wouldnt mind, why not, if not, not only, because, so]
  "yes": ["yes", yeah, yep, yup, sure, please do, of course, absolutely, ok, okay]
  nope: [nope, nah, no thanks, no thank you, not really]
  thanks: [thanks, thank you, many thanks, thx, cheers, bye, goodbye]
  reset: [start over, start again, new search, reset, forget everything, forget all that, from scratch, clear everything]
  more: [more, others, other ones, other options, what else, something else, anything else, next, none of these, none of those, none of them]
  browse: [just looking, browsing, browse, ideas, suggestions, inspiration, explore, exploring, what is there, whats there, whats around]
  until: [until, till, til, up to, as late as]
  through: [to, until, till, and, through]
  after: [after, past, later than, beyond, no earlier than]
  before: [before, earlier than, no later than, as early as]
  closed: [closed, closes, closing, shut, shuts]
  open: [open, opens, opening, opened, serving, trading]
  am: [am]
  pm: [pm]
  oclock: [oclock, o clock, h, ish, hrs]
  noon: [noon, midday]
  midnight: [midnight]
  half_past: [half past, half]
  quarter_past: [quarter past, quarter after]
  quarter_to: [quarter to]
  metres: [m, metre, meter, yard]
  kilometres: [km, kilometre, kilometer]
  miles: [mile]
  minutes: [minute, min]
  # After a cuisine or a kind, these add nothing: "sushi bar", "shoe shop".
  venue: [place, spot, joint, shop, store, house, parlour, parlor, outlet, venue, establishment, stand, stall]

# A street is also found without these.
street_words: [street, st, avenue, ave, road, rd, drive, dr, boulevard, blvd, lane, way, north, south, east, west, n, s, e, w]

# These end a phrase such as "in the old town", which is reported as left out unless a place has that name.
town_words: [town, city, centre, center, district, quarter, village, side, end, outskirts, suburb, waterfront, north, south, east, west]

# Words that a negation reaches across, as in "I don't want to have Italian".
fillers: [i, im, id, ill, ive, me, my, we, wed, us, our, you, your, it, its, they, them, their, there, theres, thats, those, these, is, are, was,
  were, be, been, being, do, does, did, have, has, having, had, to, of, for, with, and, as, if, one, want, wanted, wants, like, feel,
  mood, fan, keen, interested, into, need, needs, looking, look, find, get, go, going, should, would, could, can, will, very, much,
  somewhere, something, someplace, anyplace, please, just, about, serve, serves, kind, sort, type, which, who, what, where, when, how, located]

# Everyday words. They are not searched for, and not taken for slips in spelling other words.
common: [able, above, accept, access, across, add, afraid, again, against, ago, ahead, aim, air, all, allow, allowed, almost, alone, already,
  alright, although, always, among, another, answer, anyhow, anyone, anyway, appreciate, arrive, arriving, ask, asked, available, away, awesome,
  back, bad, based, basic, basically, became, become, begin, believe, below, better, between, big, bill, bit, block, bonus, boss, both, bother,
  bought, box, boy, branch, break, bring, bringing, brother, brought, build, building, business, but, buy, buying, call, called, came, care,
  car, carry, case, casual, catch, cater, certain, certainly, chance, chat, check, cheers, child, children, choice, choose, city, class, clear, cold,
  colleague, come, coming, company, condition, consider, cook, cooked, cool, cost, couldnt, count, couple, cover, crave, craving, cup, cut, dad,
  date, daughter, deal, dear, decent, decide, depend, detail, didnt, different, dish, doing, done, door, doubt, down, driving, during, dying,
  each, earlier, easily, easy, edge, else, end, enjoy, enough, enter, entrance, entry, especially, essential, even, ever, every, everyone,
  everything, exactly, except, expect, extra, fact, fair, fairly, family, far, fare, father, favourite, favorite, feeling, feet, few, fill,
  finding, fine, finish, first, fit, fix, flavour, flavor, folks, foot, form, forward, found, free, fresh, friend, friendly, front, full, fun,
  further, gave, general, getting, girl, give, given, glad, glass, goes, gone, gonna, good, got, gotta, grab, great, group, guess, guest, guy,
  hand, handy, hang, happen, happy, hard, hardly, havent, he, head, heading, hear, heard, heart, hello, help, helpful, her, here, hey, hi, high,
  him, his, hit, hmm, hold, home, honest, honestly, hop, hope, hopefully, hoping, hot, hunt, hunting, husband, ideal, ideally, important,
  include, including, indeed, indoor, intend, issue, item, job, join, key, kid, kill, kinda, kitchen, knew, know, known, lack, large, last,
  later, least, leave, leaving, left, less, let, level, lie, life, light, likely, limit, line, list, little, live, living, local, locate, long,
  looked, lot, love, lovely, low, luck, made, main, mainly, major, make, making, man, manage, many, mark, match, mate, matter, may, maybe, mean,
  meant, meet, meeting, mention, mentioned, menu, middle, might, mind, mine, miss, mom, moment, most, mostly, mother, move, mum, myself, name,
  named, nearer, nearest, nearly, necessary, needed, needing, new, nice, none, normal, note, now, number, offer, offering, often, oh, old, once,
  only, onto, option, order, ordering, other, otherwise, ought, out, over, own, pair, parent, part, particular, particularly, partner, party,
  pass, pay, paying, people, per, perfect, perhaps, person, pick, picking, piece, plan, planning, plate, play, plenty, plus, point, pop, possible,
  possibly, prefer, preferably, preference, preferred, pretty, price, priority, probably, problem, proper, public, put, question, quickly, quite,
  range, reach, read, ready, real, reason, recall, reckon, recommend, recommendation, relax, remember, request, require, required, requirement,
  rest, result, return, rid, ride, right, road, roll, roughly, run, running, said, same, sample, saw, say, saying, search, searching, seat,
  seating, second, see, seeing, seek, seeking, seem, seen, sell, selling, send, served, service, set, several, shall, she, shopping, short, show,
  side, similar, simple, simply, since, sister, sit, sitting, situated, small, someone, sometime, son, soon, sound, space, speak, special,
  specialise, specialize, speciality, specialty, specific, specifically, spend, start, stay, staying, step, stick, stop, stopping, stray, street,
  stroll, strong, stuff, style, such, suggest, suitable, super, suppose, take, taken, taking, talk, taste, tasty, tell, than, thank, thanks, then,
  thing, think, thinking, third, thought, through, throw, tip, together, told, took, top, totally, town, track, travel, treat, tried, trip, true,
  try, trying, turn, uh, um, under, unless, up, upon, use, used, useful, user, using, usual, usually, via, visit, visiting, vital, walk, walking,
  wander, wanna, wanting, warm, wasnt, watch, water, way, week, welcome, well, went, whats, whether, while, whole, whose, why, wide, wife, wish,
  woman, wonder, wondering, word, work, working, world, worry, worth, wrong, year, yet, young, youd, youre, yours]
