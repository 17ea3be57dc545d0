# The columns of a sheet of users' correction reports. places.yaml explains the form.
- name: place
  required: true
  spellings: [entity_id, place_id, source_id, subject, slug, place_name]
- name: field
  spellings: [fact_type, attribute]
- name: value
  spellings: [correction, correct_value, right_value, new_value]
- name: replaces
  spellings: [wrong_value, old_value]
- name: note
  spellings: [notes, reason, comment, message]
- name: by
  spellings: [reporter, reported_by, user]
