CREATE OR REPLACE VIEW verdict_details AS
SELECT
  id AS verdict_id, fact_type, subject, value, region, score,
  array_to_string([
    concat_ws(' ', t.name || ':', nullif(t.level, ''), printf('(%+.1f)', t.weight))
    FOR t IN list_sort([{'rank': -abs(t.weight), 'name': t.name, 'level': t.level, 'weight': t.weight} FOR t IN terms])
  ], '; ') AS why,
  [e.snippet FOR e IN evidence] AS snippets,
  [e.url FOR e IN evidence IF e.url IS NOT NULL] AS urls,
  ruling, terms
FROM verdicts;
COMMENT ON VIEW verdict_details IS 'Why the gate concluded something. A row is a verdict, with its terms in words.';
COMMENT ON COLUMN verdict_details.verdict_id IS 'The id in verdicts.';
COMMENT ON COLUMN verdict_details.fact_type IS 'The kind of conclusion, such as same_place.';
COMMENT ON COLUMN verdict_details.subject IS 'The source record that it is about.';
COMMENT ON COLUMN verdict_details.value IS 'What is concluded.';
COMMENT ON COLUMN verdict_details.region IS 'accept, review or reject.';
COMMENT ON COLUMN verdict_details.score IS 'From 0 to 1.';
COMMENT ON COLUMN verdict_details.why IS 'Each term with its weight in bits, the heaviest first.';
COMMENT ON COLUMN verdict_details.snippets IS 'What each piece of evidence says.';
COMMENT ON COLUMN verdict_details.urls IS 'Where a person can see those that are on the web.';
COMMENT ON COLUMN verdict_details.ruling IS 'What overrode the score: decision, audit or suspended. Otherwise null.';
COMMENT ON COLUMN verdict_details.terms IS 'The terms as a list of name, level and weight.';
