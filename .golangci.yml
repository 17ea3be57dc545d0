version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - lll
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    gocognit:
      min-complexity: 30
    lll:
      line-length: 140
    # The import rules of docs/architecture.md that Go's internal folders cannot enforce.
    depguard:
      rules:
        leaves:
          files: ["**/schemas/*.go", "**/data/*.go", "!$test"]
          deny:
            - pkg: github.com/placegate/placegate
              desc: schemas and data import nothing of ours
        pipeline:
          files: ["**/pipeline/**"]
          deny:
            - pkg: github.com/placegate/placegate/stages
              desc: the pipeline knows nothing of places
            - pkg: github.com/placegate/placegate/data
              desc: the pipeline knows nothing of places
        stages:
          files: ["**/stages/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/placegate/placegate/stages/internal
            - github.com/placegate/placegate/stages/stories/internal
          deny:
            - pkg: github.com/placegate/placegate/stages
              desc: stages meet in tables and never import each other
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/placegate/placegate

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
