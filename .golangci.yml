version: "2"

run:
  timeout: 10m

linters:
  default: standard
  enable:
    - bidichk
    - copyloopvar
    - depguard
    - errname
    - errorlint
    - exhaustive
    - funlen
    - gocognit
    - gocritic
    - intrange
    - lll
    - misspell
    - modernize
    - nestif
    - nilerr
    - nolintlint
    - revive
    - thelper
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    misspell:
      ignore-rules: [comando, eles] # Portuguese
    gocognit:
      min-complexity: 15
    funlen:
      lines: 60
      statements: 40
    lll:
      line-length: 120
      tab-width: 4
    depguard:
      rules:
        local-only:
          files: ["!$test"]
          deny:
            - pkg: net/http
              desc: the tool never uses the network
        pure-stages:
          files: ["**/parse/*", "**/index/*", "**/validate/*", "**/route/*", "**/suggest/*", "**/render/*", "!$test"]
          deny:
            - pkg: os
              desc: only commands knows the environment
  exclusions:
    rules:
      - path: _test\.go # a table of cases is long, and still does one thing
        linters: [funlen]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/claude-memories/claude-memories
