# The columns of a log of queries and clicks. places.yaml explains the form.
- name: query
  required: true
  spellings: [q, search, search_term, search_query, term, keyword, text]
- name: place
  required: true
  spellings: [clicked, clicked_id, click, chosen, chosen_id, selected, selected_id, entity_id, place_id, location_id, source_id, slug]
- name: count
  spellings: [clicks, searches, "n", frequency]
- name: session
  spellings: [session_id, user, user_id, visitor, visitor_id]
