# What the research cascade wants to know of a new place, by its type. A type that is not listed is researched only after
# a flag or a correction.
wanted:
  community: [developer, parent, location]
  development: [developer, parent, location, delivery_date, unit_mix]
  building: [developer, parent, location, delivery_date, unit_mix]

# What it wants of a query that nothing answers.
of_a_query: [name]

# What it reads from a business's own website, whether or not the map has it.
of_a_website: [opening_hours]

# Words that are added to a search for one field. Its label serves for any other.
search_words:
  name: ""
  alias: ""
  type: ""
  category: ""
  parent: location
  delivery_date: completion handover
  unit_mix: bedrooms

# A link whose words or address start a word with one of these may lead to a business's hours.
hours_links: [hours, opening, contact, visit, find, location, about, offnungszeiten, kontakt, horaires, infos, horario, contacto, orari,
  contatti, openingstijden, ساعات, اوقات, اتصل, تواصل]
