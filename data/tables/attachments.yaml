# The columns of a file of attachments. places.yaml explains the form.
- name: id
  spellings: [review_id, attachment_id]
- name: place
  required: true
  spellings: [entity_id, place_id, location_id, source_id, slug, location]
- name: kind
  spellings: [type]
- name: criterion
  spellings: [criteria, aspect]
- name: rating
  spellings: [score, stars]
- name: text
  spellings: [comment, review, body, url]
