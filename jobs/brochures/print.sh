#!/bin/sh
# Prints the example market's brochures, and attaches the English one to its mail. It needs Chromium and the Noto fonts.
set -eu
cd "$(dirname "$0")"
example=../../data/example
browser="${CHROMIUM:-chromium} --headless --no-sandbox --no-pdf-header-footer --disable-pdf-tagging --hide-scrollbars"

# Chromium dates a file by the clock. The new date has the same length, so the file's offsets hold.
print() {
  $browser --print-to-pdf="$2.new" "$1" 2>/dev/null
  LC_ALL=C sed -E 's/Date \(D:[0-9]{14}/Date (D:20260709080000/' "$2.new" >"$2"
  rm "$2.new"
}

print english.html "$example/lantern-tower.pdf"
print arabic.html "$example/drop/lantern-tower-ar.pdf"
$browser --window-size=1000,700 --screenshot="$example/later/site-notice.png" notice.html 2>/dev/null
{
  cat launch.eml.head
  base64 <"$example/lantern-tower.pdf"
  echo '--part--'
} >"$example/mail/launch.eml"
