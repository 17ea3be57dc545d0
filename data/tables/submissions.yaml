# The columns of a table of users' submissions. places.yaml explains the form.
- name: id
  spellings: [submission_id, response_id, reference, ref, uid, uuid]
- name: name
  spellings: [place_name, building_name, project_name, place, building, project, nom, nombre, الاسم]
- name: type
  spellings: [place_type, kind, النوع]
- name: area
  spellings: [parent, community, neighbourhood, neighborhood, district, quarter, quartier, المنطقة]
- name: developer
  spellings: [developer_name, promoteur, المطور]
- name: address
  spellings: [street_address, adresse, العنوان]
- name: lat
  spellings: [latitude]
- name: lon
  spellings: [longitude, lng, long]
- name: text
  spellings: [message, description, details, note, notes, comment, comments]
- name: link
  spellings: [url, website]
- name: by
  spellings: [submitted_by, submitter, user, lister, email]
- name: date
  spellings: [submitted_at, submitted, created_at, timestamp]
