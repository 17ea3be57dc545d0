# Makes what the manual's commands speak of. Every page starts from a copy of this folder, which is also its home.

# The folder is itself the example town's workspace, for SQL and for commands without -C. TestManual copies it to each market that a page names.
placegate init . --example
placegate run --as-of 2026-07-10
rm -r cache

mkdir news
osmium sort example/wrenhaven.osm -o city.osm.pbf
cp city.osm.pbf monaco-latest.osm.pbf
cp city.osm.pbf dubai.osm.pbf
osmium cat example/later/map-2029.osc -o today.osc.gz
cp example/news.jsonl news/launches.jsonl
cp example/gazetteer.csv example/listings.csv .
for table in shops ours a; do cp example/licences.csv $table.csv; done
cp theirs.csv b.csv
duckdb -c "COPY (FROM 'theirs.csv') TO 'theirs.parquet'"

# Enough pairs to fit a model to, and to calibrate on.
duckdb -c "COPY (SELECT i AS id, 'Shop ' || md5(i::text)[:8] AS name, 45.001 + i % 10 / 600 AS lat, -29.999 + i // 10 / 400 AS lon
  FROM range(100) AS t(i)) TO 'left.csv'"
cp left.csv right.csv
