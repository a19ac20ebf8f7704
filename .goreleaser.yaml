version: 2

project_name: claude-memories

before:
  hooks:
    - mkdir -p .generated/completions .generated/man
    - sh -c 'go run . completion bash > .generated/completions/claude-memories.bash'
    - sh -c 'go run . completion zsh > .generated/completions/_claude-memories'
    - sh -c 'go run . completion fish > .generated/completions/claude-memories.fish'
    - sh -c 'go run . man > .generated/man/claude-memories.1'

builds:
  - env:
      - CGO_ENABLED=0
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags:
      - -trimpath
    ldflags:
      - -s -w -X github.com/claude-memories/claude-memories/commands.stamped={{ .Version }}
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README.md
      - docs/*
      - src: .generated/completions/*
        dst: completions
      - src: .generated/man/*
        dst: man

checksum:
  name_template: checksums.txt

release:
  github:
    owner: claude-memories
    name: claude-memories
