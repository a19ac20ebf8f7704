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
    - gocognit
    - gocritic
    - intrange
    - misspell
    - modernize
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
      min-complexity: 30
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
