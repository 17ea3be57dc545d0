# The columns of a table of page traffic. places.yaml explains the form.
- name: place
  required: true
  spellings: [entity_id, place_id, location_id, source_id, slug, location, id]
- name: visits
  required: true
  spellings: [views, page_views, traffic, sessions, hits, count]
