# English. docs/stories.md says what each list is for. Months and weekdays also come from the file of this name in hours/.
cues:
  common: [a, about, after, again, against, all, also, am, an, and, another, any, anyone, are, around, as, at, back, be, because, been,
    before, being, between, both, but, by, can, cannot, could, did, do, does, dont, down, during, each, even, every, everyone, for, from,
    get, go, going, got, had, has, have, he, her, here, hes, him, his, how, i, if, im, in, into, is, it, its, ive, just, last, like, may,
    me, more, most, much, must, my, near, new, next, "no", not, now, of, "off", "on", once, one, only, or, other, our, out, over, said,
    says, she, shes, should, since, so, some, still, than, that, the, their, them, then, there, theres, these, they, this, those, through,
    to, too, two, under, until, up, us, very, was, we, week, were, what, when, where, whether, which, while, who, why, will, with,
    without, would, year, you, your]
  # Words that many accounts share, whatever they tell of.
  stock: [according, alert, announce, announced, announces, automated, dear, ends, hello, hi, immediate, information, kind, message,
    news, newsletter, please, press, regards, release, reply, thanks, told, unsubscribe, wishes]
  articles: [the]
  # Small words within a name.
  joiners: [of, for, de, van, von, al, bin, del]
  titles: [mr, mrs, ms, miss, dr, doctor, prof, professor, sir, dame, lord, lady, rev, reverend, father, imam, rabbi, sheikh, mayor,
    councillor, cllr, coun, councilor, councilman, councilwoman, member, alderman, senator, sen, rep, representative, governor, gov,
    minister, mp, constable, const, judge, chief, inspector, sergeant, sgt, captain, capt, officer, detective, superintendent,
    commissioner, president, chair, chairman, chairwoman, director, executive, manager, owner, founder, leader, secretary,
    spokesman, spokeswoman, spokesperson, headteacher, principal, coach, organiser, organizer, consultant, librarian, master, vicar, resident]
  speech: [said, says, told, added, wrote, explained, warned, asked, who]
  organisations: [agency, association, authority, bank, board, campaign, capital, chamber, charity, church, club, co, coalition,
    college, commission, committee, company, corp, corporation, council, department, developments, federation, ferries, foundation,
    friends, fund, group, homes, inc, institute, league, limited, llc, ltd, ministry, partners, partnership, party, plc, police,
    properties, railways, rovers, service, society, trust, union, university]
  streets: [road, rd, street, st, avenue, ave, lane, boulevard, blvd, drive, way, close, crescent, terrace, highway, parkway]
  # Kinds of building. Alone they name no place, and a name that ends in one is no person's.
  buildings: [academy, centre, center, elementary, hospital, library, primary, school, secondary, station, theatre, theater]
  # What may be left off the end of a longer name.
  droppable: [school, hotel, restaurant, cafe, pub, theatre, theater, apartments]
  at: [at, in, into, near, outside, inside, behind, beside, opposite, to, from, across, around, of, by, "on", between]
  # Those of "at" that only a spot follows, and not a town, a person or a brand.
  venue: [at, near, outside, inside, behind, beside, opposite, into]
  # What starts a paragraph that points to other reports, a line that signs or dates one, and a picture's credit.
  pointer: [read more, read also, read next, also read, see also, related, related story, related stories, more, more news, watch,
    recommended, continue reading, advertisement, share, share this, tags, link, comments]
  byline: [by, words by, written by, published, posted, posted by, posted on, updated, last updated, submitted by]
  credit: [photo, photos, photo by, photo credit, photo courtesy of, photograph, photograph by, file photo, picture, picture by, image,
    credit, courtesy, courtesy of, getty]
  # What a site says of itself.
  colophon: [appeared first on, all rights reserved, our newsletter, daily newsletter, local journalism, subscribe now, follow us on]
  # What follows the end of a press release.
  about: [about]
  end_mark: [ends, end, "30"]
  forward: [fw, fwd]
  # The fields above a message that is forwarded or answered.
  header_from: [from]
  header_subject: [subject]
  # How the subject starts of mail that is no account: an automatic answer, and the cover of a calendar's invitation.
  auto_reply: [automatic reply, auto reply, autoreply, out of office, out of the office, undeliverable, delivery status notification]
  invitation: [invitation, updated invitation, accepted, declined, tentative, canceled, cancelled, canceled event, cancelled event]
  # Signs that a mailing, or a community post, is no news.
  promotion: [donate today, donate now, our sponsors, act now, buy now, shop now, order now, claim your, you have been selected,
    you have won, offer ends, limited time, promo code, discount code, your receipt, your order, your invoice, your password, your account]
  chatter: [dm me, pm me, obo, wts, wtb, free to a good home, good condition, any recs, any recommendations, can anyone recommend,
    looking for recommendations, discussion thread, daily thread, weekly thread, roommate wanted]
  cause: [because, due to, owing to, caused by, blamed on, blamed for, as a result of, thanks to, in order to, so that, in protest,
    in response to, citing, to allow, to cut, to ease, to fund, to make room, to make way, to mark, to mend, to pay for, to prevent,
    to protect, to protest, to raise, to reduce, to repair, to replace, to save, after finding]
  # A cause that has an infinitive's mark, and follows one of these words, is a plan and not a purpose.
  infinitive: [to]
  intending: [is, are, was, were, be, been, has, have, had, plan, plans, planning, set, agreed, voted, vote, decided, promised, wants, want,
    needs, need, going, hopes, hope, how, applied, forced, likely, expected, able, aims, try, trying, failed, refused, proposal, proposals]
  happening: [meeting, meets, hearing, concert, festival, fair, market, parade, exhibition, workshop, class, talk, lecture, screening,
    performance, perform, plays, show, tour, race, match, tournament, sale, auction, party, celebration, ceremony, vigil, rally,
    protest, open day, open house, opens, reopens, opening, clean up, quiz, fundraiser, consultation, tickets, held, takes place, hosts]
  cancelled: [is cancelled, been cancelled, was cancelled, is canceled, been canceled, was canceled, called off, is postponed,
    been postponed, was postponed]
  # Before a date that bounds something, and is not when it happens.
  bound: [until, till, by, since, before, through]
  today: [today, tonight, this morning, this afternoon, this evening]
  tomorrow: [tomorrow]
  yesterday: [yesterday, last night]
  past: [last, was, were, had, said]
  future: [will, next, this, coming, is to, are to, due, planned, scheduled, join, come]
  date_filler: [of, the, "on", at, from]
  press_release: [press release, news release, media release, media advisory, press statement, for immediate release, embargoed]
  press_footer: [for immediate release, notes to editors, note to editors, media contact, press contact, media enquiries, media inquiries]
  alert: [alert, alerts, warning, advisory, notification]
  newsletter: [newsletter, digest, bulletin, roundup, round up, this week in, weekly update]
  footer: [unsubscribe, view in browser, view this email, manage your preferences, you receive this, you are receiving this,
    all rights reserved, our mailing address]
  reply: [re, fw, fwd]
  # Signs that a program wrote a message, in its text or in its sender's address.
  automatic: [automated alert, automated message, automated notification, automatic message, do not reply, noreply, no reply, donotreply]
  # The mailboxes that send press releases.
  press_desk: [press, pressoffice, media, comms, communications, pr]
  # How a sentence starts that says nothing of the news.
  pleasantry: [dear, hi, hello, good morning, good afternoon, i hope, hope you, thank you, thanks, please find, welcome to, sorry to]
  abbreviations: [rev, cllr, prof, sen, rep, gov, sgt, capt, lt, jr, sr, mt, ave, coun, const, insp, supt, det, jan, feb, apr, jun, jul, aug,
    sep, sept, oct, nov, dec]
  january: [jan]
  february: [feb]
  march: [mar]
  april: [apr]
  may: [may]
  june: [jun]
  july: [jul]
  august: [aug]
  september: [sep, sept]
  october: [oct]
  november: [nov]
  december: [dec]

# What is said around a place of a category, beside the category's own word.
categories:
  school: [pupils, teachers, students, headteacher, principal, classroom, exams]
  hospital: [patients, nurses, doctors, ward, surgery]
  place_of_worship: [church, mosque, synagogue, temple, chapel, vicar, priest, rev, imam, rabbi, congregation, parish]
  train_station: [station, trains, platform, rail, passengers]
  station: [trains, platform, rail, passengers]
  pub: [landlord, landlady, drinkers, brewery, beer]
  bar: [drinks, cocktails]
  cafe: [coffee, tea]
  restaurant: [chef, menu, diners]
  supermarket: [store, grocery, grocer, shoppers]
  clothes: [clothing, fashion, retailer]
  park: [playground, trees, lawn]
  theatre: [theater, stage, audience]
  hotel: [guests, rooms]
  apartments: [flats, tenants, residents]

topics:
  safety: [police, fire, blaze, firefighters, crash, arrested, charged, robbery, robbed, theft, thieves, stolen, burglary, assault,
    murder, shooting, magistrates, rescue, rescued, injured, suspects, lifeboat, evacuated, collision, stabbing, sentenced,
    jailed, trial, missing]
  government: [council, councillors, mayor, budget, tax, taxes, election, vote, voting, ballot, committee, minister, bins]
  housing: [housing, homes, flats, apartments, tower, rent, rents, tenants, landlord, planning, zoning, rezoning, developer,
    development, storey, leaseholders, eviction, residential, condo, rental, demolished, mortgage]
  transport: [road, traffic, bus, buses, train, trains, rail, ferry, bridge, parking, cycle, detour, diverted, commuters, timetable,
    station, airport, roadworks, transit, subway, tram, highway]
  business: [shop, store, business, jobs, restaurant, cafe, bakery, pub, traders, vendors, retailer, supermarket, owner, strike,
    investor, factory, hotel, inflation, economy, layoffs, profits]
  education: [school, pupils, students, teachers, university, college, exams, headteacher, principal, nursery]
  health: [hospital, patients, nurses, doctors, health, clinic, pharmacy, vaccine, flu, surgery, dentist]
  environment: [flood, flooding, storm, weather, tide, tides, pollution, sewage, trees, river, wildlife, recycling, water, power, climate,
    wildfire, drought, heatwave, conservation]
  culture: [festival, concert, theatre, theater, museum, library, art, music, exhibition, book, books, film, choir, fair, volunteers,
    church, mosque, charity, party, picnic, parade, seniors, obituary]
  sport: [match, league, cup, goal, team, playoffs, football, cricket, rugby, regatta, marathon, championship, swimmers, hockey,
    soccer, baseball, basketball, tennis, tournament, coach, games]
