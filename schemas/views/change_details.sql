CREATE OR REPLACE VIEW change_details AS
SELECT
  c.change, c.name, c.type, e.category, parent.name AS parent,
  CASE c.field WHEN 'geometry_hash' THEN 'geometry' WHEN 'parent_id' THEN 'parent' ELSE c.field END AS field,
  CASE WHEN c.field != 'geometry_hash' THEN coalesce(was.name, c.before) END AS before,
  CASE WHEN c.field != 'geometry_hash' THEN coalesce(now.name, c.after) END AS after,
  successor.name AS successor, c.entity_id, c.successor_id, e.source_id, e.lon, e.lat
FROM changes AS c
LEFT JOIN entities AS e ON e.id = c.entity_id
LEFT JOIN entities AS parent ON parent.id = e.parent_id
LEFT JOIN entities AS successor ON successor.id = c.successor_id
LEFT JOIN entities AS was ON was.id = c.before
LEFT JOIN entities AS now ON now.id = c.after
ORDER BY list_position(['merged', 'split', 'demoted', 'retired', 'restored', 'added', 'changed'], c.change), c.name, c.entity_id, c.field;
COMMENT ON VIEW change_details IS 'What changed last night. A row is a change since the previous release; those that take an id away come first.';
COMMENT ON COLUMN change_details.change IS 'merged, split, demoted, retired, restored, added or changed.';
COMMENT ON COLUMN change_details.name IS 'The place''s name.';
COMMENT ON COLUMN change_details.type IS 'Its type.';
COMMENT ON COLUMN change_details.category IS 'The source''s word for it.';
COMMENT ON COLUMN change_details.parent IS 'The name of the place that it lies in.';
COMMENT ON COLUMN change_details.field IS 'What changed, such as name, parent, geometry or opening_hours.';
COMMENT ON COLUMN change_details.before IS 'The value in the previous release, with a name in place of an id. Null for a geometry.';
COMMENT ON COLUMN change_details.after IS 'The value now, likewise.';
COMMENT ON COLUMN change_details.successor IS 'The name of the place that a merge, a demotion or a split leads to.';
COMMENT ON COLUMN change_details.entity_id IS 'The place''s id.';
COMMENT ON COLUMN change_details.successor_id IS 'The successor''s id.';
COMMENT ON COLUMN change_details.source_id IS 'The place''s main record.';
COMMENT ON COLUMN change_details.lon IS 'Its longitude. Null once it is not active.';
COMMENT ON COLUMN change_details.lat IS 'Its latitude.';
