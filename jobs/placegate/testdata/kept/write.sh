#!/bin/sh
# Usage: write.sh PROGRAM ARCHIVE. Writes a small workspace with every stored format in it, for all later versions to open.
set -eu
program=$(realpath "$1")
archive=$(realpath -m "$2")
if [ -e "$archive" ]; then
  echo "$archive stands for the version that wrote it; choose another name" >&2
  exit 1
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
placegate() { "$program" "$@"; }

placegate init . --example
# PDFs and their crops would be most of the size.
find example -name '*.pdf' -delete -o -name '*.png' -delete -o -name launch.eml -delete
grep -v -e '\.pdf"' -e '\.png"' example/news.jsonl >news.jsonl && mv news.jsonl example/news.jsonl
placegate run --as-of 2026-07-09
placegate run --as-of 2026-07-10

placegate review list --type floors --format jsonl | head -1 | sed 's/.*"verdict_id":"\([0-9a-f]*\)".*/\1/' >verdict
placegate review answer "$(cat verdict)" accept --by Ann
placegate review add 'Pier Kiosk' --type poi --location '45.005, -29.99' --by Ann
placegate review correct licences/001 floors 9 --by Ann
placegate review undo --by Ann
placegate review report licences/001 floors 3 --by 'ticket 7'
placegate graph alias licences/001 'The Kettle' --reason 'what people call it' --by Ann
placegate audit export --type same_place | sed 's/?,,/?,yes,/; s/?",,/?",yes,/' >labels.csv
placegate audit import labels.csv --by Bob
placegate calibrate --type same_place --target 0.5 --apply --by Bob
first() { grep -o "\"$1\":\"[a-z_]*[0-9a-f]*\"" | head -1 | cut -d'"' -f4; }
placegate review answer "$(placegate review list --type event --format jsonl | first verdict_id)" accept --by Ann
placegate memory add --org harbour-trust.example 'Their chair answers on Fridays' --by Ann
placegate memory add --for article --replace residents --with neighbours --by Ann
story=$(placegate news pitches --format jsonl | first id)
placegate news approve "$story" --angle 'Who pays?' --by Ann
placegate news draft "$story" --by Ann >/dev/null
printf -- '---\ntags: [ferry, harbour, council]\n---\n# The ferry returns\n\n' >ferry.md
seq -f 'It sails from the north pier at %g:00, if the weather allows.' 8 17 >>ferry.md
placegate news approve ferry.md --by Ann
# A push needs a server, so its receipt is written here as a push would write it.
echo '{"format":1,"id":"e000000000001","kind":"receipt","at":"2026-07-10T09:00:00Z","by":"Ann","receipt":{"target":"newsroom https://news.example","item":"cafes-market","digest":"0"}}' >>ledger/ledger.jsonl

cp example/later/map-2029.osc example/changes.osc
placegate run --as-of 2026-07-11
tar --sort=name --owner=0 --group=0 --numeric-owner -cf - placegate.yaml example ledger registry evidence releases current | zstd -19 -o "$archive"
