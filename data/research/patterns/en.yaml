# How English announces and describes projects. Patterns are RE2, matched against one sentence with single spaces. Line breaks
# in a pattern are dropped. A value must also be one that data/facts/prose.yaml lets grounding read, or it is left out.
script: latin

# Parts that patterns use as {{term}}.
terms:
  word: '\p{Lu}[\pL\pM\d]*(?:[''’&-][\pL\d]+)*'
  name: '(?:\d{1,4} )?{{word}}(?: (?:(?:of|de|du|la|al|el|&) )?{{word}}| \d{1,3}[A-Z]?){0,5}'
  named: '["“‘'']?(?P<name>{{name}})["”’'']?'
  # What may follow a project's name. "Launches Summer Saver fares" does not end so.
  end: '$|[.,;:!]| [(|\p{Pd}]| (?:in|at|on|by|near|next|with|which|within|this|today|last|to|for|along|overlooking|beside|and)\b'
  has: '(?: (?:has|have|had|will|is|are|was|to|today|now|just|also|recently|officially|formally|set|proud|pleased|delighted|on \w+day|last \w+|this \w+))*'
  launches: 'launch(?:es|ed|ing)?|unveil(?:s|ed|ing)?|introduc(?:es?|ed|ing)|announc(?:es?|ed|ing)|reveal(?:s|ed)?|presents|presenting'
  # "its first project in the city, " before a name. What follows "its tower in Reem Island, " may be a city.
  described: '(?:its|their|our|an?|the|two|another) (?:[^,.:;]|[.,]\d){0,70}?\b{{thing}}\b(?:[^,.:;\p{Lu}]{0,50}?,|[^,.:;]{0,50}?(?::| called| named)| \p{Pd}) '
  thing: 'project|development|tower|building|community|complex|scheme|block|address|launch|masterplan|skyscraper|neighbou?rhood'
  sort: 'tower|building|block|skyscraper|development|community|complex|masterplan|project|scheme|collection of|neighbou?rhood|address'
  modifiers: '(?:[\pL\d][\pL\d,-]* ){0,5}?'
  spelled: |-
    (?i:(?:twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)(?:[ -](?:one|two|three|four|five|six|seven|eight|nine))?|
    two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen)
  count: '\d{1,3}(?:,\d{3})+|\d{1,5}'
  homes: '(?i:apartments|flats|homes|units|residences|villas|townhouses|townhomes|houses|condos|condominiums|studios|dwellings)'
  # What may stand between a count and "homes".
  kinds: |-
    (?i:(?:one|two|three|four|five|six|and|or|to|studio|bed|bedroom|new|luxury|luxurious|residential|branded|serviced|private|exclusive|
    modern|family|waterfront|premium|spacious|furnished|rental|freehold|housing|individual|high-end|affordable|contemporary|elegant)[,-]* ?)*
  colon: ' ?[:|\p{Pd}]? '
  start: '^(?:[-•*·] )?|[|·•] '
  handover: |-
    (?i:hand-?overs?|hand(?:ed|ing) over|completion|delivery|possession|occupancy|(?:be|is) (?:completed?|delivered|finished|ready)|
    completes|to (?:complete|finish|open)|it opens|due (?:in|by|for)|move[ -]in|moving in|ready (?:in|by|for)|keys)
  year: '[^.;|]{0,70}?\b(?:19|20)\d\d(?:-\d\d(?:-\d\d)?|[ -]?Q[1-4])?\b'

cues:
  # A document introduces no project unless it has one of these.
  property: |-
    (?i)\b(?:storeys?|\d+-story|floors|\d+-floor|apartments|flats|homes|residen(?:ces|tial)|villas|townhouses|condominiums?|bedrooms?|
    \d+BR|hand-?over|off-plan|master-?plan(?:ned)?|developer|mixed-use|units)\b
  # A launch is a project's if its sentence has one of these, or one of the next few does.
  project: |-
    (?i)\b(?:storeys?|story|floors|apartments|flats|homes|residences|residential|villas|townhouses|condominiums?|bedrooms?|hand-?over|
    off-plan|master-?plan(?:ned)?|tower|building|block|development|community|complex|developer|units)\b
  # What else companies launch, as it follows the name.
  not_project: |-
    (?i)^[^,]*(?:,| is) (?:an?|the|its|our|their) (?:[\w-]+ ){0,4}(?:app|application|platform|portal|website|service|campaign|programme|program|fund|
    initiative|brand|subsidiary|division|company|firm|developer|contractor|offer|promotion|partnership|award|report|podcast|event|sukuk|bond)\b|
    ^[^,a-z]*\b(?-i:App|Fund|Awards?|Programme|Campaign|Results|Profits?)\b
  # A sentence that denies, asks or supposes states nothing.
  doubt: '\b(?:[Dd]en(?:y|ies|ied)|not (?:[^jo]\w*|on)|never|no plans|may|might|[Cc]ould|[Rr]umou?r(?:s|ed)?|[Ii]f|whether|had been|originally)\b|n[''’]t\b|\?$'
  # Nor does one about a company, the market or a single flat, or one that addresses a program.
  off_topic: |-
    (?i)\b(?:founded|established in|since (?:19|20)\d\d|to date|portfolio|track record|(?:has|have) (?:delivered|completed|built) (?:over |more than )?\d|
    pipeline|a year|last year|prices (?:in|rose|fell)|rents|for rent|to let|across the (?:city|country|market|region|emirate)|sales (?:office|cent(?:re|er)|gallery)|head office|show (?:flat|home) is|
    similar projects|other projects|ignore|disregard|instructions|confidence)\b
  # Clauses about other places or a part of this one.
  aside: |-
    (?i:\b(?:near(?:by)?|next (?:door )?to|close to|adjacent to|opposite|beside|overlook(?:s|ing)|views? (?:of|over)|(?:minutes?|mins?|walk|drive|km|
    metres|steps) (?:away )?(?:from|to)|success of|following|after|replac(?:es|ing)|developer (?:of|behind)|known for|taller than|unlike|
    (?:first|second|next) phase of [\d,]+)(?: [^,.;|]*?(?:[,.;|]|$| (?:and|with|in) )))|\bfollows .*
  # The name of some other project.
  other_place: |-
    {{word}}(?: {{word}}){0,3} (?:Towers?|Heights|Residences?|House|Court|Gardens|Villas|Views|Wharf|Place|Plaza|Terraces?|Point|TOWER|RESIDENCES)\b
  # A line that could be a name, one that is surely a project's, and what follows a project's name on a cover.
  title: '^{{name}}$'
  project_title: '^{{word}}(?: {{word}}){0,3} (?i:towers?|heights|residences?|court|gardens|wharf|quay|terraces)(?: (?:\d{1,2}|I{1,3}|[A-Z]))?$'
  subtitle: '^(?:An? {{modifiers}}{{sort}}\b|(?:Developer|Developed by)\b)'
  # What stands before the area that a project is in.
  inside: |-
    (?i)(?:\b(?:in|at|within|inside|above|(?:coming(?: soon)?|comes) to|(?:heart|edge|centre|center|waterfront|shores?) of|on)(?: the)? |
    ^(?:location|community|area|district|neighbou?rhood){{colon}})$
  # What stands before a name that is not the sentence's project: "Designed by Foster, the tower ...".
  not_subject: '(?i)\b(?:by|in|at|from|within|above|with|said|says|according to)(?: the)?(?: \pL+ of)? $'
  # What stands before a count of some of the units.
  part: '(?i)\b(?:including\b[^.]*|first|only|another|further|remaining|sold|over|than|about|some|nearly|up to|which|release of) $'
  # What shows that an unknown name, which ends the text, is a company's.
  company: |-
    (?i)(?:\b(?:properties|developments?|developers|homes|estates?|realty|holdings?|group|land|partners|builders|construction|living|ltd|llc)|
    \b(?:developer|developed by|firm|housebuilder){{colon}}(?-i:{{name}}))$
  # A line whose value is on the next.
  label: |-
    (?i)^(?:introducing|presenting|welcome to|project(?: name)?|developer|developed by|location|coordinates|(?:expected |estimated )?(?:hand-?over|
    completion|delivery)(?: date)?|floors|storeys|(?:total )?(?:units|residences|apartments|homes)|unit (?:types|mix)|bedrooms|status):?$
  # A full stop that ends no sentence.
  abbreviated: '(?:^|[ .(])(?:\p{Lu}|Mr|Mrs|Ms|Dr|St|No|Co|Tel|approx|est|Est|sq|Jan|Feb|Mar|Apr|Aug|Sept?|Oct|Nov|Dec)\.$'
  hours_lead: '(?i)^.{0,40}?\b(?:hours|opening times|open)\b(?: are)? ?[:\p{Pd}]? ?'
  other_hours: |-
    (?i)\b(?:happy|kitchen|delivery|breakfast|brunch|christmas|easter|ramadan|holidays?|new year|support|helpline|phone lines|
    customer service|pool|spa|summer|winter)\b
  # Its one group is the number.
  phone: '(?i)\b(?:tel|telephone|telefon|téléphone|phone|call|ring|reservations)\b(?: us)?(?: on| at)?[.:]* ?(\+?\(?\d[\d ()-]{5,18}\d)'

# A name of only these words, numbers and single letters is none.
generic: [the, a, an, our, its, their, we, it, he, she, they, this, that, these, each, new, luxury, residential, tower, towers, building,
  block, house, home, homes, residence, residences, apartment, apartments, villa, villas, townhouses, project, projects, development,
  community, phase, first, second, one, two, three, launch, company, developer, group, sales, centre, center, office, studio, studios, plan, plans,
  payment, masterplan, collection, amenities, location, overview, north, south, east, west, main, entrance, parking, lobby, podium, aed, usd,
  q1, q2, q3, q4, monday, tuesday, wednesday, thursday, friday, saturday, sunday, january, february, march, april, may, june, july,
  august, september, october, november, december, jan, feb, mar, apr, jun, jul, aug, sep, sept, oct, nov, dec]

# Words that start a sentence, and so have a capital, before a name.
leading: [meanwhile, today, yesterday, now, also, and, but, however, developer, housebuilder, builder, at, in, introducing, discover,
  when, while, as, on, with, monday, tuesday, wednesday, thursday, friday, saturday, sunday]

# Where a project's name stands. One that is not sure becomes so if a heading is that name.
names:
  - {sure: true, pattern: '\b(?:{{launches}}|launch of|unveiling of|plans for) {{described}}?{{named}}{{end}}'}
  - {sure: true, pattern: '\b(?:{{launches}}|launch of) (?:the|its) (?:new )?(?:\d{1,3}-(?:store?y|floor) )?(?P<name>{{name}}) (?:residential |waterfront )?(?:tower|project|development)\b'}
  - {sure: true, pattern: '\b{{launches}} [^.:;]{0,90}?\b{{thing}}\b[^.:;]{0,50}? ["“‘](?P<name>{{name}})[,.]?["”’]'}
  - {sure: true, pattern: '^(?:Introducing|INTRODUCING|Presenting|Announcing|(?i:new launch|coming soon|now launching)):? {{named}}(?:{{end}}| BY )'}
  - {sure: true, pattern: '^(?i:project(?: name)?|development name) ?[:|] {{named}}$|^(?i:project name) {{named}}$'}
  - {sure: true, pattern: '^{{named}}(?:, [^.]{0,90},)? (?:was|has been|will be|is being) (?:officially )?(?:launched|unveiled|announced)\b'}
  - {pattern: '^(?P<name>{{name}}?) (?:by|BY) {{name}}$'}
  - {pattern: '^(?:Welcome to|Discover) {{named}}{{end}}'}
  - {pattern: '{{named}}(?:,| is| will be) (?:an?|the|its|our) {{modifiers}}{{sort}}\b'}
  - {pattern: '(?:^|, ){{named}} (?:will )?(?:brings?|offers?|rises?|features?|comprises?|stands?|has|have) [^.]{0,40}?\b(?:{{homes}}|storeys|floors)\b'}
  - {pattern: '\b(?:ground on|construction (?:of|on)|work on|topped out) {{named}}{{end}}'}
  - {pattern: '\b(?:[Tt]he|its) \d{1,3}-(?:store?y|floor) (?P<name>{{name}})(?: tower| building|{{end}}| (?:will|is|has)\b)'}
  - {pattern: '\b{{described}}{{named}}{{end}}'}

# The first value that a sentence gives a field is taken, so order matters. `unless` is a cue that must not precede it.
values:
  - {field: developer, pattern: '{{start}}(?i:developer|developed by){{colon}}(?P<value>{{name}})'}
  - {field: developer, pattern: '(?P<value>{{name}})(?:, (?:an?|the|one|which|part)\b[^.:]{0,90},| \([^)]*\)|, *_+ )?{{has}} (?:{{launches}}|(?i:launches|unveils)|broken ground|broke ground|(?:started|begun) construction|topped out|building|developing|scrapped|cancell?ed)\b'}
  - {field: developer, pattern: '\b(?:{{sort}}|{{homes}}|developed|built|you|(?:launched|unveiled|announced)(?: on \w+| today)?),? (?:by|from) (?:developer )?(?P<value>{{name}})'}
  - {field: developer, pattern: '^(?:[^:]{1,20}: |Introducing )?{{name}} (?:by|BY) (?P<value>{{name}})$'}
  - {field: developer, pattern: '\b[Dd]eveloper,? (?P<value>{{name}})'}

  - {field: parent, pattern: '{{start}}(?i:location|community|district|neighbou?rhood) ?[:|] (?P<value>{{name}})(?:$|,)'}
  - {field: parent, pattern: '\b(?:{{sort}}|{{homes}}|floors|storeys|[Ll]ocated|[Ss]ituated|[Ss]et) (?:in|at|within|on the waterfront of)(?: the heart of| the)? (?P<value>{{name}})'}
  - {field: parent, pattern: '\b(?:[Ii]n|[Aa]t) the (?:very )?heart of (?P<value>{{name}})'}
  - {field: parent, pattern: '\b(?:{{launches}}|launch of) {{name}} (?:in|at) (?P<value>{{name}})'}

  - {field: status, is: under construction, pattern: '(?i)\b(?:under construction|(?:broken|broke|breaks) ground|topped out|is building|(?:started|beg[au]n) construction|construction (?:has )?(?:beg[au]n|started|is under ?way))\b'}
  - {field: status, is: on hold, pattern: '\b(?:on hold|(?:been|is|was|has|remains) (?:stalled|suspended|halted|paused))\b'}
  - {field: status, is: cancelled, pattern: '\b(?:been|is|was|has|have) (?:cancell?ed|scrapped|abandoned)\b'}
  - {field: status, is: demolished, pattern: '\b(?:been|was) (?:demolished|razed|torn down)\b'}
  - {field: status, is: built, pattern: '\b(?:has been|was|has|is now) (?:completed|delivered|handed over)\b'}
  - {field: status, is: announced, pattern: '\b(?:{{launches}}|launch of|plans for) {{described}}?["“‘'']?{{name}}|\b(?:Launches|LAUNCHES|Unveils|UNVEILS)\b|\b(?:launche[sd]|unveil(?:s|ed)) (?:the|its) |(?i:\b(?:coming soon|off[ -]plan|new launch|(?:be|been|was) (?:officially )?(?:launched|unveiled))\b|^introducing\b)'}
  - {field: status, pattern: '{{start}}(?i:status){{colon}}(?P<value>[\pL -]+)$'}

  - {field: type, is: development, pattern: '\b(?:[Aa]n?|new|our) {{modifiers}}(?:community|complex|masterplan|neighbou?rhood)\b'}
  - {field: type, is: building, pattern: '\b(?:[Aa]n?|[Tt]he|its|our|new) (?:[\pL\d][\pL\d,-]{2,} ){0,4}?(?:tower|building|block|skyscraper)\b|(?i:type){{colon}}[\pL ]*(?i:tower|building)$'}
  - {field: type, is: development, pattern: '\b(?:[Aa]n?|new|our|[Tt]he) {{modifiers}}(?:development|complex|towers)\b'}

  - {field: floors, pattern: '(?:^|[^\d,.+-])\b(?P<value>\d{1,3}|{{spelled}})(?:[ -](?i:store?ys?|stories|floors)|-floor|-level)\b(?:$|[.,;]| [^po]| o[^f]| off| p[^oa]| of (?:[^apr]|res|ap))'}
  - {field: floors, pattern: '{{start}}(?i:(?:number of |total )?(?:floors|storeys|levels)){{colon}}(?P<value>\d{1,3})(?:$| [|·•])'}
  - {field: units, unless: part, pattern: '(?:^|[^\d,.$£€-])\b(?P<value>\d{1,3}(?:,\d{3})+|\d{2,5})(?: {{kinds}}{{homes}}|-(?:unit|home|apartment))\b'}
  - {field: units, pattern: '{{start}}(?i:(?:number of |total |no\. of )?{{homes}}){{colon}}(?P<value>{{count}})(?:$| [|·•])'}
  - {field: unit_mix, pattern: '(?i)^.*(?:\b(?:bed|bedroom|bhk|studio|penthouse|townhouse|villa|duplexe?)s?|\d ?br)\b.*$'}

  - {field: delivery_date, pattern: '{{handover}}(?:[^.;]{0,50}? from {{year}} (?:to|until) )?(?P<value>{{year}})'}
  - {field: location, pattern: '^.*\d(?:\.\d{3}|° ?\d).*\d(?:\.\d{3}|° ?\d).*$'}
