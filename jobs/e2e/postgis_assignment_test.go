//go:build e2e

package e2e

import "testing"

// placedSQL has the buildings and POIs that geometry can place.
const placedSQL = `CREATE TEMP TABLE placed AS
	SELECT id, source_id, CASE ST_Dimension(geometry) WHEN 2 THEN geometry ELSE ST_SetSRID(ST_Point(lon, lat), 4326) END AS shape
	FROM placegate.entities WHERE status = 'active' AND type IN ('building', 'poi') AND geometry IS NOT NULL`

// theirsSQL is PostGIS's own share of each place in each boundary in force. A point on a border has a half.
const theirsSQL = `CREATE TEMP TABLE theirs AS
	SELECT placed.id, b.entity_id AS container, max(CASE
		WHEN ST_ContainsProperly(b.geometry, shape) THEN 1
		WHEN ST_Dimension(shape) = 0 THEN 0.5
		ELSE ST_Area(ST_Intersection(b.geometry, shape)) / ST_Area(shape) END) AS share
	FROM placegate.boundaries b JOIN placed ON ST_Intersects(b.geometry, shape)
	WHERE b.status = 'in_force' GROUP BY 1, 2`

// oursSQL is what the edges say: a place's own containers, and all the canonical parents above its canonical one.
const oursSQL = `CREATE TEMP TABLE ours AS
	WITH RECURSIVE held AS (
		SELECT id, from_id AS container, canonical FROM placed JOIN placegate.edges ON to_id = id AND kind = 'contains'
		UNION
		SELECT id, e.from_id, true FROM held JOIN placegate.edges e ON e.to_id = container AND e.kind = 'contains'
		WHERE held.canonical AND e.canonical)
	SELECT DISTINCT id, container FROM held WHERE container IN (SELECT entity_id FROM placegate.boundaries WHERE status = 'in_force')`

func TestPostGISAgreesWithOurAssignments(t *testing.T) {
	t.Parallel()
	// An even split has no majority, so either answer is right.
	const tied = "abs(share - 0.5) < 1e-6"
	server := startPostgres(t)
	extracts := map[string]string{"monaco-2026-07-10": "mc", "liechtenstein-2021-10-28": "li"}
	eachMarket(t, extracts, func(t *testing.T, dir string) {
		placegate(t, server.load(dir, "--table", "entities,edges,boundaries")...)
		database := server.connect(t)
		database.exec(placedSQL + "; CREATE INDEX ON placed USING gist (shape); ANALYZE placed;" + theirsSQL + ";" + oursSQL)

		disagreements := database.texts(`
			SELECT format('%s in %s: PostGIS finds a share of %s', placed.source_id, area.source_id, coalesce(share, 0))
			FROM ours FULL JOIN theirs USING (id, container) JOIN placed USING (id) JOIN placegate.entities area ON area.id = container
			WHERE (ours.id IS NOT NULL) != coalesce(share > 0.5, false) AND NOT coalesce(` + tied + `, false) ORDER BY 1`)
		for _, disagreement := range disagreements {
			t.Error(disagreement)
		}

		places, pairs, ties := database.count("placed"), database.count("ours"), database.count("theirs WHERE "+tied)
		t.Logf("%d places, %d assignments, %d footprints across a border, %d ties",
			places, pairs, database.count("theirs WHERE share BETWEEN 0.001 AND 0.999"), ties)
		mapped := count(t, dir, "places WHERE kind IN ('building', 'poi') AND geometry IS NOT NULL AND (kind = 'building' OR name IS NOT NULL)")
		if places < mapped*9/10 || pairs < places || places == 0 || ties > pairs/1000 {
			t.Errorf("too little was compared, of %d mapped places", mapped)
		}
	})
}
