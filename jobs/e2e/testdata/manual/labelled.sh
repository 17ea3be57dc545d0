# Gives monaco enough links for a calibration, and labels every sample as true.
cp left.csv right.csv monaco
echo '{tables: [{path: left.csv}, {path: right.csv}], facts: [{path: example/news.jsonl}], audit: {accept: 100}}' >monaco/placegate.yaml
placegate run -C monaco --accept-changes
placegate audit export -C monaco | sed 's/?,,/?,yes,/; s/?",,/?",yes,/' >yes.csv
placegate audit import -C monaco yes.csv --by ann
