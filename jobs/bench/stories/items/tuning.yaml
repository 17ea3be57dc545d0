# Fictional and model-labelled. The rules and weights were tuned on this half.
as_of: 2026-03-12
places:
  town: {names: [Thornmouth], type: area, lat: 54.00, lon: -1.00}
  north: {names: [Northcliffe], type: community, in: town, lat: 54.03, lon: -1.00}
  sand: {names: [Sandholme], type: community, in: town, lat: 53.98, lon: -0.97}
  abbey: {names: [Abbey Fields], type: community, in: town, lat: 54.00, lon: -1.04}
  march: {names: [March], type: area, lat: 54.20, lon: -1.30}
  preston: {names: [Preston], type: community, in: town, lat: 53.97, lon: -1.03}
  lion_north: {names: [The Red Lion], category: pub, in: north, lat: 54.031, lon: -1.002}
  lion_sand: {names: [The Red Lion], category: pub, in: sand, lat: 53.981, lon: -0.971}
  coop_north: {names: [Goodfare], category: supermarket, in: north, lat: 54.029, lon: -0.998}
  coop_abbey: {names: [Goodfare], category: supermarket, in: abbey, lat: 54.001, lon: -1.041}
  mary_school: {names: [St Mary's], category: school, in: abbey, lat: 54.002, lon: -1.038}
  mary_church: {names: [St Mary's], category: place_of_worship, in: sand, lat: 53.979, lon: -0.968}
  pier: {names: [Victoria Pier], category: attraction, in: sand, lat: 53.977, lon: -0.966}
  park: {names: [Victoria Park], category: park, in: north, lat: 54.033, lon: -1.004}
  infirmary: {names: [Thornmouth Royal Infirmary, Royal Infirmary], category: hospital, in: abbey, lat: 54.004, lon: -1.036}
  hall: {names: [Corn Exchange], category: theatre, in: abbey, lat: 53.999, lon: -1.037}
  baths: {names: [Gladstone Baths], category: sports_centre, in: preston, lat: 53.971, lon: -1.031}
  academy: {names: [Northcliffe Academy], category: school, in: north, lat: 54.035, lon: -0.997}
  station: {names: [Thornmouth Central], type: building, category: train_station, in: abbey, lat: 53.998, lon: -1.035}
  next: {names: [Next], category: clothes, in: abbey, lat: 54.000, lon: -1.039}
  works: {names: [The Works], category: books, in: abbey, lat: 54.000, lon: -1.040}
  chippy: {names: [Harry's Plaice], category: fast_food, in: sand, lat: 53.978, lon: -0.969}
  spice: {names: [Spice Garden], category: restaurant, in: preston, lat: 53.972, lon: -1.029}
  house: {names: [Kestrel House], type: building, category: apartments, in: preston, lat: 53.969, lon: -1.033}
  maltings: {names: [The Maltings], type: development, in: north, lat: 54.027, lon: -1.006}
  library: {names: [Preston Library], category: library, in: preston, lat: 53.970, lon: -1.028}
  kirche: {names: [Seemannskirche], category: place_of_worship, in: sand, lat: 53.982, lon: -0.974}
  centre: {names: [Salaam Centre, مركز السلام], category: community_centre, in: preston, lat: 53.973, lon: -1.034}
  cafe: {names: [Café Lumière], category: cafe, in: north, lat: 54.030, lon: -1.003}
items:
  - {story: pier-storm, kind: alert, outlet: council, day: -4, places: [pier], title: "Alert: pier closed", text: "Victoria Pier is closed until further notice because of storm damage. This is an automated message."}
  - {story: pier-storm, kind: article, outlet: echo, day: -3, places: [pier, sand], title: "Gales rip decking from landmark", text: "Waves tore a 20-metre section of decking from Victoria Pier during Storm Freya on Sunday. Sandholme traders fear it will be shut over Easter."}
  - {story: pier-storm, kind: community, outlet: forum, day: -3, places: [pier], title: "state of the pier", text: "walked down this morning and there's a huge hole in victoria pier, planks all over the beach. that storm was something else"}
  - {story: pier-storm, kind: article, outlet: radio, day: 0, places: [pier], title: "Repair bill put at £800,000", text: "Engineers say mending the storm damage to Victoria Pier will cost £800,000 and take until June. Councillor Imran Shah said insurers would pay for most of the decking."}
  - {story: pier-wedding, kind: article, outlet: echo, day: -5, places: [pier], title: "Couple mark 70 years where they met", text: "Albert and Jean Preston returned to Victoria Pier on Saturday for their platinum wedding anniversary. They met at a dance there in 1954."}
  - {story: lion-sale, kind: article, outlet: echo, day: -2, places: [lion_sand, sand], title: "Regulars bid to buy their local", text: "Drinkers in Sandholme have raised £120,000 towards buying the Red Lion, which its brewery put up for sale in January. Campaign chair Moira Bell said shares cost £50."}
  - {story: lion-sale, kind: mail, outlet: moira, day: -1, places: [lion_sand, chippy], title: "Share offer update", text: "Hello again, just to say the share offer has now passed £135,000. We are holding a meeting at the Red Lion, two doors from Harry's Plaice, on 18 March at 7pm. Best wishes, Moira Bell"}
  - {story: lion-fight, kind: article, outlet: radio, day: -2, places: [lion_north, north], title: "Man hurt in pub brawl", text: "A 34-year-old man is in hospital after a fight outside the Red Lion in Northcliffe on Monday night. Police are appealing for witnesses."}
  - {story: lion-fight, kind: article, outlet: echo, day: 0, places: [lion_north, north], title: "Two charged over Monday's assault", text: "Two brothers have been charged with wounding after a man was injured in a fight at Northcliffe's Red Lion. They appear before magistrates tomorrow."}
  - {story: lion-quiz, kind: community, outlet: forum, day: -1, places: [lion_north, park], title: "Quiz team needs a fourth", text: "We play Thursdays at the Red Lion (by Victoria Park). Need someone who knows about sport."}
  - {story: ward, kind: press_release, outlet: nhs, day: -3, places: [infirmary], title: "New stroke unit opens", text: "PRESS RELEASE. A £6 million stroke unit with 24 beds has opened at Thornmouth Royal Infirmary. Dr Helen Achebe said patients would no longer travel an hour for treatment. ENDS"}
  - {story: ward, kind: article, outlet: echo, day: -2, places: [infirmary], title: "Stroke patients to be treated closer to home", text: "The Royal Infirmary has opened a 24-bed unit for people who have had strokes. Minutes matter, said consultant Helen Achebe."}
  - {story: parking, kind: article, outlet: radio, day: -2, places: [infirmary], title: "Hospital parking charges to double", text: "Visitors to Thornmouth Royal Infirmary will pay £4 an hour to park from April. Unions called the rise a tax on the sick."}
  - {story: parking, kind: community, outlet: forum, day: -1, places: [], title: "£4 an hour to visit my mum", text: "Just seen the new hospital parking charges. Double! How is anyone on a pension supposed to manage?"}
  - {story: break-north, kind: article, outlet: radio, day: -3, places: [coop_north, north], title: "Thieves raid supermarket overnight", text: "Police are appealing for witnesses after thieves broke into Goodfare in Northcliffe and stole cigarettes and alcohol. Anyone with information should call 101."}
  - {story: break-spice, kind: article, outlet: radio, day: -2, places: [spice, preston], title: "Thieves raid restaurant overnight", text: "Police are appealing for witnesses after thieves broke into Spice Garden in Preston and stole cash and alcohol. Anyone with information should call 101."}
  - {story: break-spice, kind: community, outlet: forum, day: -1, places: [spice], title: "Support Spice Garden", text: "They had their door smashed in and the till stolen this week. Lovely family. Order a curry from them if you can."}
  - {story: coop-refit, kind: press_release, outlet: goodfare, day: -1, places: [coop_abbey, abbey], title: "Abbey Fields store reopens after refit", text: "For immediate release: Goodfare reopens in Abbey Fields on 20 March with a new bakery and a post office counter, creating 12 jobs."}
  - {story: ofsted, kind: article, outlet: echo, day: -2, places: [mary_school], title: "Primary rated outstanding", text: "Pupils and teachers at St Mary's are celebrating after inspectors rated the school outstanding. Headteacher Carol Dunn praised her staff."}
  - {story: ofsted, kind: newsletter, outlet: pta, day: -1, places: [mary_school], title: "Parents' newsletter", text: "Well done to Mrs Dunn and everybody at St Mary's school on an outstanding report from the inspectors. To unsubscribe, reply STOP."}
  - {story: lead, kind: article, outlet: radio, day: -2, places: [mary_church, sand], title: "Lead stripped from church roof", text: "Thieves have taken lead worth £15,000 from the roof of St Mary's in Sandholme. The vicar, Rev Tom Ellis, said rain was pouring on to the altar."}
  - {story: lead, kind: community, outlet: forum, day: 0, places: [mary_church], title: "Tarpaulins needed", text: "The church roof at St Marys is open to the sky since the lead was nicked. Tom Ellis asks if any builder can lend tarpaulins."}
  - {story: maltings, kind: press_release, outlet: builder, day: -5, places: [maltings, north], title: "Plans submitted for 140 homes", text: "Media release. Oakmere Homes has applied to build 140 homes at The Maltings in Northcliffe, with a surgery and a play area."}
  - {story: maltings, kind: article, outlet: echo, day: -3, places: [maltings], title: "Neighbours object to brewery estate", text: "More than 200 people have objected to Oakmere Homes' plan for 140 houses at the Maltings, saying that roads and schools cannot cope."}
  - {story: maltings, kind: community, outlet: forum, day: -2, places: [], title: "How to object to the Oakmere plan", text: "140 houses and one access road. Comments close next Friday, the reference is 26/0311."}
  - {story: cladding, kind: mail, outlet: resident, day: -3, places: [house], title: "Cladding bill", text: "I own a flat in Kestrel House and we have each been sent a bill for £38,000 to replace the cladding. Would you be interested? Regards, P. Novak"}
  - {story: cladding, kind: article, outlet: echo, day: -1, places: [house, preston], title: "Leaseholders face £38,000 demands", text: "Residents of a Preston tower block say they will be ruined by the cost of removing unsafe cladding. The freeholder of Kestrel House did not respond."}
  - {story: lift, kind: community, outlet: forum, day: -1, places: [house], title: "Lift broken again", text: "Third time this year the lift at kestrel house has packed in. I'm on the tenth floor with a pram."}
  - {story: baths, kind: article, outlet: echo, day: -4, places: [baths], title: "Edwardian pool faces axe", text: "Gladstone Baths could close in September to save Thornmouth Borough Council £400,000 a year. Councillor Imran Shah said the boilers were beyond repair."}
  - {story: baths, kind: article, outlet: radio, day: -1, places: [baths], title: "Swimmers march on town hall", text: "Three hundred people in swimming caps protested against the planned closure of Gladstone Baths. March organiser Sue Platt handed in a petition."}
  - {story: baths, kind: community, outlet: forum, day: -1, places: [], title: "Save our baths", text: "Brilliant turnout at the protest, thanks to Sue Platt and all the swimmers. Keep signing the petition against the closure."}
  - {story: bins, kind: article, outlet: echo, day: -2, places: [town], title: "Bins to be emptied every three weeks", text: "Households across Thornmouth will have black bins collected every three weeks from June. Councillor Imran Shah said the change would raise recycling."}
  - {story: bins, kind: community, outlet: forum, day: -2, places: [], title: "Three weekly bin collections", text: "With two kids in nappies? Next they'll have us take it to the tip ourselves. The works depot is already overflowing."}
  - {story: folk, kind: press_release, outlet: corn, day: -4, places: [hall], title: "The Saltings announce spring date", text: "Press release. Folk trio The Saltings play the Corn Exchange on 28 March at 7.30pm. Tickets are £18 from the box office."}
  - {story: magic, kind: press_release, outlet: corn, day: -3, places: [hall], title: "Marvello the magician announces spring date", text: "Press release. Television magician Marvello plays the Corn Exchange on 11 April at 7.30pm. Tickets are £18 from the box office."}
  - {story: folk, kind: article, outlet: radio, day: -1, places: [hall], title: "Folk award winners head for the coast", text: "The Saltings, fresh from winning album of the year, will perform at the Corn Exchange on Saturday 28 March."}
  - {story: power-north, kind: alert, outlet: grid, day: -2, places: [north], title: "Power cut in your area", text: "Automated alert: a fault has cut power to homes in Northcliffe. Engineers are on their way. Please do not reply."}
  - {story: power-sand, kind: alert, outlet: grid, day: -1, places: [sand], title: "Power cut in your area", text: "Automated alert: a fault has cut power to homes in Sandholme. Engineers are on their way. Please do not reply."}
  - {story: power-north, kind: article, outlet: echo, day: -2, places: [academy, north], title: "Mock exams halted by blackout", text: "Northcliffe Academy sent pupils home on Tuesday after a digger sliced a cable and cut power to 900 homes in Northcliffe."}
  - {story: robots, kind: article, outlet: radio, day: -3, places: [academy], title: "Pupils reach world robotics final", text: "Five pupils from Northcliffe Academy will fly to Dallas after their robot won the national title."}
  - {story: rail, kind: article, outlet: radio, day: -1, places: [station, march], title: "Landslip blocks main line", text: "No trains are running between Thornmouth Central and March after a landslip. Replacement buses will run until Friday."}
  - {story: rail, kind: community, outlet: forum, day: 0, places: [march], title: "replacement bus misery", text: "two hours to get to March this morning because of the landslip. is there any car share going?"}
  - {story: shop, kind: article, outlet: echo, day: -1, places: [next, works], title: "Fashion chain quits high street", text: "Clothing retailer Next will leave its unit beside The Works in May for a retail park. Twenty staff will transfer."}
  - {story: cup, kind: article, outlet: echo, day: -5, places: [], title: "Thornmouth Town reach cup semi-final", text: "A late header from Kofi Mensah gave Thornmouth Town a 2-1 win over Sandholme Rovers in front of 1,900 fans."}
  - {story: cup, kind: community, outlet: forum, day: -4, places: [], title: "Mensah!!", text: "What a header. Anyone running a coach to the semi-final?"}
  - {story: roadworks, kind: article, outlet: radio, day: -2, places: [], title: "Gas works close busy road", text: "Preston Road will be shut for two weeks from 16 March while a gas main is replaced. Traffic is diverted along Northcliffe Lane."}
  - {story: glocke, kind: article, outlet: bote, day: -2, places: [kirche], title: "Neue Glocke für die Gemeinde", text: "Die Seemannskirche hat eine neue Glocke. Pastorin Anke Brandt weiht sie am 22. März um 10 Uhr ein, weil die alte Glocke gesprungen war."}
  - {story: glocke, kind: community, outlet: forum, day: -1, places: [kirche], title: "Glocke ist da", text: "Heute wurde die neue Glocke mit dem Kran in den Turm der Seemannskirche gehoben. Wer hat Fotos?"}
  - {story: iftar, kind: article, outlet: akhbar, day: -2, places: [centre], title: "إفطار جماعي مفتوح للجيران", text: "ينظم مركز السلام إفطارا جماعيا مفتوحا لكل الجيران يوم 14 مارس، ويتوقع المنظمون حضور 300 شخص."}
  - {story: iftar, kind: article, outlet: echo, day: -1, places: [centre], title: "Neighbours invited to break the fast", text: "The Salaam Centre expects 300 guests at its open iftar on 14 March. Everyone is welcome, organisers said."}
  - {story: cafe, kind: article, outlet: voix, day: -3, places: [cafe, north], title: "Un café français ouvre ses portes", text: "Le Café Lumière a ouvert samedi à Northcliffe. Sa propriétaire, Élodie Marchand, y vend des croissants faits maison."}
  - {story: cafe, kind: community, outlet: forum, day: -2, places: [cafe], title: "new french place", text: "tried cafe lumiere, just opened. best croissants I've had outside Paris and Élodie is lovely"}
  - {story: chips, kind: article, outlet: radio, day: 0, places: [chippy], title: "Chip shop named among best in Britain", text: "Harry's Plaice has made the top ten of the national fish and chip awards. Owner Victoria Parker put it down to beef dripping."}
  - {story: lib-warm, kind: newsletter, outlet: libraries, day: -2, places: [library], title: "This month at your library", text: "Free coding club for children starts at Preston Library on 21 March at 10am. View in browser. Unsubscribe."}
  - {story: lost-ring, kind: community, outlet: forum, day: -2, places: [park], title: "Lost ring", text: "Lost my gold wedding ring somewhere in Victoria Park on Sunday. Reward if found, please message me."}
  - {story: lost-keys, kind: community, outlet: forum, day: -1, places: [baths], title: "Lost keys", text: "Lost my car keys somewhere in Gladstone Baths on Tuesday. Reward if found, please message me."}
  - {story: trees, kind: article, outlet: echo, day: -1, places: [park], title: "Diseased ash trees to be felled", text: "Forty ash trees in Victoria Park will come down because of dieback. The Friends of Victoria Park will plant oaks in their place."}
  - {story: rates, kind: article, outlet: radio, day: -1, places: [], title: "Interest rates held", text: "The central bank kept rates at 4 per cent. Next month's decision is expected to be closer, economists said in March's survey."}
  - {story: spam, kind: mail, outlet: seo, day: -1, places: [], title: "Boost your website", text: "Hi there, we can get your site on the first page of every search engine. Reply for a free audit. Regards, Preston Hale"}
  - {story: seal, kind: article, outlet: echo, day: -2, places: [sand], title: "Seal pup rescued from beach", text: "Volunteers rescued an underweight seal pup that Storm Freya washed up at Sandholme. It is recovering at a sanctuary."}
