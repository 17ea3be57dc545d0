"""Print, for each GeoParquet file, how many rows GeoPandas reads, and how many of them a filter on the covering finds."""

import json
import sys

import geopandas

WORLD = (-180, -90, 180, 90)

counts = {}
for path in sys.argv[1:]:
    table = geopandas.read_parquet(path)
    if table.crs != "OGC:CRS84" or not table.geometry.dropna().is_valid.all():
        sys.exit(f"{path} has an invalid shape, or is not in longitude and latitude")
    counts[path] = {"rows": len(table), "shapes": len(geopandas.read_parquet(path, bbox=WORLD))}
print(json.dumps(counts))
