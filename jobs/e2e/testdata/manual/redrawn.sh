# Makes the market coast, whose Beach has grown over empty ground.
draw() {
  echo '{"type": "FeatureCollection", "features": [{"type": "Feature", "properties": {"id": "beach", "name": "Beach", "type": "community"},
    "geometry": {"type": "Polygon", "coordinates": [[[55, 25], ['$1', 25], ['$1', 25.01], [55, 25.01], [55, 25]]]}}]}' >areas.geojson
}
draw 55.01
placegate init coast --table areas.geojson
placegate run -C coast --as-of 2026-07-10
draw 55.0105
placegate run -C coast --as-of 2026-07-11
