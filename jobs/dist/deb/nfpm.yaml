# The layout of the .deb. jobs/dist sets the variables.
name: placegate
version: ${VERSION}
arch: ${PROCESSOR}
section: science
priority: optional
maintainer: The placegate authors <placegate@users.noreply.github.com>
homepage: https://github.com/placegate/placegate
license: Apache-2.0
description: |
  nightly graph of a market's places, as Parquet
  placegate turns OpenStreetMap and other sources into tables of places with
  stable ids, and sends each conclusion through an accept / review / reject gate.
depends: [ca-certificates, passwd]
suggests: [chromium, tesseract-ocr]
contents:
  - {src: "${STAGED}/placegate", dst: /usr/bin/placegate, expand: true, file_info: {mode: 0755}}
  - {src: "${STAGED}/units/placegate.service", dst: /lib/systemd/system/placegate.service, expand: true}
  - {src: "${STAGED}/units/placegate.timer", dst: /lib/systemd/system/placegate.timer, expand: true}
  - {src: "${STAGED}/units/placegate.cron", dst: /usr/share/doc/placegate/examples/placegate.cron, expand: true}
  - {src: "${STAGED}/completions/placegate.bash", dst: /usr/share/bash-completion/completions/placegate, expand: true}
  - {src: "${STAGED}/completions/_placegate", dst: /usr/share/zsh/vendor-completions/_placegate, expand: true}
  - {src: "${STAGED}/completions/placegate.fish", dst: /usr/share/fish/vendor_completions.d/placegate.fish, expand: true}
  - {src: "${STAGED}/README.md", dst: /usr/share/doc/placegate/README.md, expand: true}
  - {src: "${STAGED}/LICENSE", dst: /usr/share/doc/placegate/copyright, expand: true}
  - {src: "${STAGED}/THIRD-PARTY-LICENSES", dst: /usr/share/doc/placegate/THIRD-PARTY-LICENSES, expand: true}
  - {src: "${STAGED}/docs", dst: /usr/share/doc/placegate/docs, expand: true}
scripts:
  postinstall: jobs/dist/deb/postinst
  preremove: jobs/dist/deb/prerm
  postremove: jobs/dist/deb/postrm
