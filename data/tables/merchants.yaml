# The columns of a sheet of merchants' answers, beside one for each question of rules/questions.yaml. places.yaml explains the form.
- name: place
  required: true
  spellings: [entity_id, place_id, source_id, osm, merchant, business, business_name, name]
- name: about
  spellings: [description, about_us]
- name: source_url
  spellings: [evidence_url]
- name: until
  spellings: [authorised_until, authorized_until, valid_until, expires]
