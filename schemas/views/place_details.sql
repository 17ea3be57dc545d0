CREATE OR REPLACE VIEW place_details AS
WITH
  above AS (
    SELECT entity_id,
      list(name ORDER BY steps DESC) FILTER (name IS NOT NULL) AS ancestry,
      list(ancestor_id ORDER BY steps DESC) AS ancestor_ids,
      arg_min(name, steps) FILTER (type = 'community') AS community,
      arg_min(name, steps) FILTER (type = 'area') AS area
    FROM ancestors GROUP BY entity_id
  ),
  labelled AS (
    SELECT entity_id, list_sort(list(DISTINCT label)) AS features FROM sources JOIN features USING (source_id) GROUP BY entity_id
  ),
  named AS (SELECT entity_id, list_sort(list(DISTINCT name)) AS names FROM names GROUP BY entity_id),
  recorded AS (SELECT entity_id, list_sort(list(source_id)) AS source_ids FROM sources GROUP BY entity_id),
  valued AS (
    SELECT entity_id, fact_type, string_agg(value, '; ' ORDER BY value) AS value
    FROM attributes WHERE fits GROUP BY entity_id, fact_type
  ),
  described AS (SELECT entity_id, map_from_entries(list_sort(list((fact_type, value)))) AS attributes FROM valued GROUP BY entity_id)
SELECT
  e.id, e.name, e.type, e.level, e.category, community, area,
  coalesce(ancestry, []) AS ancestry,
  coalesce(labelled.features, []) AS features,
  coalesce(described.attributes, MAP {}) AS attributes,
  coalesce(named.names, []) AS names,
  coalesce(ancestor_ids, []) AS ancestor_ids,
  coalesce(source_ids, []) AS source_ids,
  e.lon, e.lat, e.extent, e.created_on, e.changed_on, e.geometry
FROM entities AS e
LEFT JOIN above ON above.entity_id = e.id
LEFT JOIN labelled ON labelled.entity_id = e.id
LEFT JOIN named ON named.entity_id = e.id
LEFT JOIN recorded ON recorded.entity_id = e.id
LEFT JOIN described ON described.entity_id = e.id
WHERE e.status = 'active';
COMMENT ON VIEW place_details IS 'All about a place. A row is an active entity, with its ancestry, features, attributes and names.';
COMMENT ON COLUMN place_details.id IS 'The id in entities.';
COMMENT ON COLUMN place_details.name IS 'Its main name. Most buildings have none.';
COMMENT ON COLUMN place_details.type IS 'Its type, such as community, building or poi.';
COMMENT ON COLUMN place_details.level IS 'The market''s own word for an area or a community.';
COMMENT ON COLUMN place_details.category IS 'The source''s word for it, such as cafe.';
COMMENT ON COLUMN place_details.community IS 'The name of the nearest community above it.';
COMMENT ON COLUMN place_details.area IS 'The name of the nearest area above it.';
COMMENT ON COLUMN place_details.ancestry IS 'The names of the places above it, the widest first.';
COMMENT ON COLUMN place_details.features IS 'The labels that its tags support, such as Wi-Fi. A missing label means unknown.';
COMMENT ON COLUMN place_details.attributes IS 'Its values by field, as in attributes[''website'']. Several values of a field are joined by a semicolon.';
COMMENT ON COLUMN place_details.names IS 'All its names: the main one, translations, aliases and former names.';
COMMENT ON COLUMN place_details.ancestor_ids IS 'The ids of the places above it, the widest first.';
COMMENT ON COLUMN place_details.source_ids IS 'Its source records.';
COMMENT ON COLUMN place_details.lon IS 'The longitude of a point on its geometry.';
COMMENT ON COLUMN place_details.lat IS 'The latitude of that point.';
COMMENT ON COLUMN place_details.extent IS 'outline, point, incomplete or unknown.';
COMMENT ON COLUMN place_details.created_on IS 'The as-of date of the release that first had it.';
COMMENT ON COLUMN place_details.changed_on IS 'The as-of date of its last change.';
COMMENT ON COLUMN place_details.geometry IS 'Its shape or point.';
