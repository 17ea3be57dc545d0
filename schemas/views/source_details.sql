CREATE OR REPLACE VIEW source_details AS
WITH stated AS (
  SELECT source_id, 'osm' AS source, name, category, lon, lat FROM places
  UNION ALL
  SELECT source_id, source, name, coalesce(category, type), lon, lat FROM records
)
SELECT
  source_id, coalesce(source, split_part(source_id, '/', 1)) AS source, coalesce(stated.name, e.name) AS name, stated.category,
  entity_id, e.name AS entity_name, stated.lon, stated.lat
FROM stated
FULL JOIN sources USING (source_id)
LEFT JOIN entities AS e ON e.id = entity_id;
COMMENT ON VIEW source_details IS 'What became of a record. A row is a record of any source, with the entity that it belongs to.';
COMMENT ON COLUMN source_details.source_id IS 'The record, such as way/2 or shops/17.';
COMMENT ON COLUMN source_details.source IS 'osm, or the name of another source.';
COMMENT ON COLUMN source_details.name IS 'Its name, or with none, its entity''s.';
COMMENT ON COLUMN source_details.category IS 'The source''s word for it.';
COMMENT ON COLUMN source_details.entity_id IS 'Its entity. Null for a record that makes none.';
COMMENT ON COLUMN source_details.entity_name IS 'That entity''s name.';
COMMENT ON COLUMN source_details.lon IS 'The record''s own longitude.';
COMMENT ON COLUMN source_details.lat IS 'Its latitude.';
