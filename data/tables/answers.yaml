# The columns that are read from a filled sheet of review or of audit. places.yaml explains the form.
- name: question_id
  required: true
  spellings: [verdict_id, id]
- name: answer
  required: true
  spellings: [decision, label]
- name: correction
  spellings: [correct_value, right_value]
- name: note
  spellings: [notes, reason, comment]
- name: by
  spellings: [curator, reviewer, labeller, labeler, labelled_by, labeled_by]
- name: seconds
