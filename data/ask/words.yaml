# How `placegate research` reads a question. Words are compared after folding, and one that ends in * is a start.

# Words that say nothing of what is asked about.
empty: >
  a about according an and any anything are as at be been being by can could currently did do does due expected for from get give going had
  has have how i in into is it its know known latest list many me much my new news now number of on or our over planned please s scheduled should
  show tell than that the their them there these they this to up us was we were what whats when which who whom whose why will with would
  yet you your
  au aux ce combien d dans de des du en est et l la le les par pour qu quand que quel quelle quelles quels qui quoi sera sont sur t un une
  am das dem den der die ein eine fur gibt hat im ist sind uber und viele vom von wann welche wer werden wie wird zu
  cual cuales cuando cuantas cuantos del el es esta hay las los por quien se sobre tiene una y
  ما ماذا متى من هو هي هل كم في عن على الى إلى هذا هذه التي الذي سيتم يتم عدد موعد تاريخ مشروع ماهو ماهي

# Words with a capital that name no place or party.
not_names: >
  january february march april may june july august september october november december monday tuesday wednesday thursday friday saturday
  sunday q1 q2 q3 q4 h1 h2 aed usd eur gbp chf sar dh*

# What may be asked of a place.
#   fields   those of the graph that answer it
#   asks     words of a question that ask it
#   answers  words of a sentence that may answer it, besides those
#   leads    words that answer it if another name follows, as in "by Tern Homes"
#   figure   an answer has a digit
#   search   what a search adds to the place's name
aspects:
  - fields: [developer]
    asks: develop* builder built builds behind promoteur bautrager* baut promotor* المطور مطور طور يطور تطوير
    leads: by par von por
    answers: launch* unveil* announce* تطلق أطلقت تعلن
    search: developer
  - fields: [delivery_date]
    asks: >
      handover* handed hand deliver* complet* finish* ready livr* achev* fertig* entreg* termin* تسليم التسليم سيسلم اكتمال يكتمل الإنجاز إنجاز
    answers: due opens opening expected scheduled keys occupancy possession
    figure: true
    search: completion handover
  - fields: [status]
    asks: status construction cancel* delayed announced launched progress
    answers: announce* launch* unveil* underway topped complet* finish* hold suspended
    search: construction update
  - fields: [parent, address, location]
    asks: where located location address situated district neighbourhood neighborhood ou adresse wo liegt donde direccion أين يقع تقع موقع
    leads: in on at near beside along opposite dans en
    answers: lies plot street road avenue boulevard بمنطقة منطقة شارع
    search: location
  - fields: [unit_mix]
    asks: bedroom* mix studio* penthouse* chambres schlafzimmer dormitorios غرف غرفة
    answers: bed br villa* townhouse* duplex*
    search: bedrooms
  - fields: [units]
    asks: units apartments homes flats residences logements appartements wohnungen viviendas وحدة الوحدات شقة الشقق
    answers: unit apartment villas townhouses
    figure: true
    search: units
  - fields: [floors]
    asks: floor* storey* stories levels tall high height etage* stockwerk* geschoss* plantas pisos طابق* الطوابق طوابق ارتفاع
    answers: story metres meters
    figure: true
    search: floors
  - fields: [opening_hours]
    asks: hours open opens opening close closes closing horaires ouvert* offnungszeit* geoffnet horario* abre ساعات أوقات يفتح
    answers: daily monday tuesday wednesday thursday friday saturday sunday am pm
    figure: true
    search: opening hours
  - fields: [phone]
    asks: phone telephone call telefon* هاتف
    answers: tel contact
    figure: true
    search: phone
  - fields: [website]
    asks: website homepage url
    answers: www http*
    search: official site
  - fields: [cuisine]
    asks: cuisine food serve serves
    answers: menu dishes
    search: menu
  - fields: [population]
    asks: population inhabitants residents habitants einwohner habitantes سكان
    answers: people
    figure: true
    search: population
  - fields: [rooms]
    asks: rooms zimmer habitaciones
    answers: room keys suites
    figure: true
    search: rooms
  - fields: [stars]
    asks: star stars etoiles sterne estrellas نجوم
    search: stars
  - asks: price* cost* prix preis* precio* سعر أسعار الأسعار
    answers: starting starts aed usd eur gbp chf million
    figure: true
    search: prices
