# Runs a new market with the settings in $1.
mkdir market
echo "{$1}" >market/placegate.yaml
placegate run -C market --as-of 2026-07-10
