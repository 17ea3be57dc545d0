# The columns of a file of labelled queries. places.yaml explains the form.
- name: query
  required: true
  spellings: [q, search, search_term, search_query, text]
- name: expected_id
  required: true
  spellings: [expected, answer, entity_id, place_id, place, source_id, slug]
- name: surface
  spellings: [page]
