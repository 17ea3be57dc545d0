CREATE OR REPLACE VIEW queue_details AS
-- A place that waits to be made has no record yet, only a proposed name.
WITH proposed_names AS (
  SELECT subject, first(value ORDER BY score DESC, value) AS name FROM verdicts WHERE fact_type = 'name' GROUP BY subject
)
SELECT
  q.position, q.queue, q.fact_type,
  coalesce(place.name, entity.name, proposed_names.name, v.subject) AS place,
  if(q.fact_type = 'boundary_change', 'a new outline', coalesce(other.name, other_entity.name, v.value)) AS proposed,
  v.score, v.why, q.impact, q.since::DATE AS since, q.due::DATE AS due, q.backlog,
  q.question, q.verdict_id, v.subject, v.value, coalesce(place.entity_id, entity.id) AS entity_id, v.snippets, v.urls
FROM (SELECT row_number() OVER () AS position, * FROM queue) AS q
JOIN verdict_details AS v USING (verdict_id)
LEFT JOIN source_details AS place ON place.source_id = v.subject
LEFT JOIN source_details AS other ON other.source_id = v.value
LEFT JOIN entities AS entity ON entity.id = v.subject
LEFT JOIN entities AS other_entity ON other_entity.id = v.value
LEFT JOIN proposed_names ON proposed_names.subject = v.subject
ORDER BY q.position;
COMMENT ON VIEW queue_details IS 'What waits for a person. A row is a verdict that was in review when the release was made, in the order of asking.';
COMMENT ON COLUMN queue_details.position IS 'Its place in that order, from 1.';
COMMENT ON COLUMN queue_details.queue IS 'The queue that it is in, such as semantic or boundary.';
COMMENT ON COLUMN queue_details.fact_type IS 'The kind of conclusion, such as same_place.';
COMMENT ON COLUMN queue_details.place IS 'The name of its subject, or with none, the subject''s id.';
COMMENT ON COLUMN queue_details.proposed IS 'What is concluded, with a name in place of an id.';
COMMENT ON COLUMN queue_details.score IS 'From 0 to 1.';
COMMENT ON COLUMN queue_details.why IS 'Each term with its weight in bits, the heaviest first.';
COMMENT ON COLUMN queue_details.impact IS 'How many places the answer affects.';
COMMENT ON COLUMN queue_details.since IS 'The day since which it has waited.';
COMMENT ON COLUMN queue_details.due IS 'The last day on which an answer is on time. Null for the backlog.';
COMMENT ON COLUMN queue_details.backlog IS 'Whether it came with a first load, and is asked only on request.';
COMMENT ON COLUMN queue_details.question IS 'Shared by the rival values of one field, which are asked together.';
COMMENT ON COLUMN queue_details.verdict_id IS 'The id in verdicts.';
COMMENT ON COLUMN queue_details.subject IS 'The source record that it is about.';
COMMENT ON COLUMN queue_details.value IS 'What is concluded, as verdicts has it.';
COMMENT ON COLUMN queue_details.entity_id IS 'The entity of that record, if it has one.';
COMMENT ON COLUMN queue_details.snippets IS 'What each piece of evidence says.';
COMMENT ON COLUMN queue_details.urls IS 'Where a person can see those that are on the web.';
