CREATE OR REPLACE VIEW link_details AS
SELECT
  l.name AS left_name, r.name AS right_name, v.region, v.score, v.why,
  -- The haversine formula, on a sphere of the Earth's mean diameter.
  round(12742017.6 * asin(round(sqrt(
    pow(sin(radians(r.lat - l.lat) / 2), 2) + cos(radians(l.lat)) * cos(radians(r.lat)) * pow(sin(radians(r.lon - l.lon) / 2), 2)
  ), 12)))::INTEGER AS distance_m,
  v.ruling, v.subject AS left_id, v.value AS right_id, l.entity_id AS left_entity_id, r.entity_id AS right_entity_id,
  v.verdict_id, v.snippets, v.urls, v.terms
FROM verdict_details AS v
LEFT JOIN source_details AS l ON l.source_id = v.subject
LEFT JOIN source_details AS r ON r.source_id = v.value
WHERE v.fact_type = 'same_place';
COMMENT ON VIEW link_details IS 'Why a link was made, or was not. A row is a pair of records that may be the same place.';
COMMENT ON COLUMN link_details.left_name IS 'The name of one record.';
COMMENT ON COLUMN link_details.right_name IS 'The name of the other.';
COMMENT ON COLUMN link_details.region IS 'accept, review or reject, after any ruling.';
COMMENT ON COLUMN link_details.score IS 'From 0 to 1: the estimated probability that they are the same place.';
COMMENT ON COLUMN link_details.why IS 'Each term with its weight in bits, the heaviest first.';
COMMENT ON COLUMN link_details.distance_m IS 'The metres between their label points. The scorer may measure to an outline instead.';
COMMENT ON COLUMN link_details.ruling IS 'What overrode the score: decision, audit or suspended. Otherwise null.';
COMMENT ON COLUMN link_details.left_id IS 'The source id of one record.';
COMMENT ON COLUMN link_details.right_id IS 'That of the other.';
COMMENT ON COLUMN link_details.left_entity_id IS 'The entity of the left record.';
COMMENT ON COLUMN link_details.right_entity_id IS 'That of the right one: the same, once the two are joined.';
COMMENT ON COLUMN link_details.verdict_id IS 'The id in verdicts.';
COMMENT ON COLUMN link_details.snippets IS 'What each record says.';
COMMENT ON COLUMN link_details.urls IS 'Where a person can see those that are on the web.';
COMMENT ON COLUMN link_details.terms IS 'The terms as a list of name, level and weight.';
