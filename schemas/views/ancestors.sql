CREATE OR REPLACE VIEW ancestors AS
WITH RECURSIVE chain(entity_id, ancestor_id, steps) AS (
  SELECT id, parent_id, 1 FROM entities WHERE status = 'active' AND parent_id IS NOT NULL
  UNION ALL
  SELECT entity_id, parent_id, steps + 1 FROM chain JOIN entities ON id = ancestor_id WHERE parent_id IS NOT NULL
)
SELECT entity_id, ancestor_id, steps, name, type, level FROM chain JOIN entities ON id = ancestor_id;
COMMENT ON VIEW ancestors IS 'What lies in what. A row is an active entity and one of the places that it is counted under.';
COMMENT ON COLUMN ancestors.entity_id IS 'The entity.';
COMMENT ON COLUMN ancestors.ancestor_id IS 'The place above it.';
COMMENT ON COLUMN ancestors.steps IS '1 for its parent, 2 for that one''s parent, and so on.';
COMMENT ON COLUMN ancestors.name IS 'The name of the place above it.';
COMMENT ON COLUMN ancestors.type IS 'The type of that place.';
COMMENT ON COLUMN ancestors.level IS 'The market''s own word for that place, such as quartier.';
