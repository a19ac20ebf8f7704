name: claude-memories
description: Validate a repository's agent memory, and show the findings as annotations.
branding:
  icon: book-open
  color: purple

inputs:
  path:
    description: A MEMORY.md, or a folder in which to look for stores.
    default: .
  since:
    description: >-
      Also report the notes that name what was moved or removed since this revision. In a pull request it is the base
      by default. It needs history, so give actions/checkout `fetch-depth: 0`. Set it to "" to turn it off.
    default: ${{ github.event.pull_request.base.sha }}
  strict:
    description: Set to true to fail for warnings too.
    default: "false"
  baseline:
    description: The JSON of an earlier run. Only new findings are reported.
    default: ""
  check-index:
    description: Set to true to fail if index.json is stale.
    default: "false"
  args:
    description: Further flags for validate, separated by spaces.
    default: ""

runs:
  using: composite
  steps:
    # actions/setup-go would change the Go and the GOTOOLCHAIN of the caller's later steps. Any Go from 1.21 on can
    # fetch the toolchain that go.mod asks for, so this step uses one that the runner has, and sets nothing for others.
    - name: Build claude-memories
      shell: bash
      run: |
        unset GOOS GOARCH GOROOT GOEXPERIMENT
        export GOTOOLCHAIN=auto GOFLAGS=-buildvcs=false GOWORK=off CGO_ENABLED=0
        for go in go "$RUNNER_TOOL_CACHE"/go/*/*/bin/go; do
          if [ -n "$("$go" env GOTOOLCHAIN 2> /dev/null)" ]; then
            "$go" build -C "$GITHUB_ACTION_PATH" -o "$RUNNER_TEMP/claude-memories/" .
            echo "$RUNNER_TEMP/claude-memories" >> "$GITHUB_PATH"
            exit 0
          fi
        done
        echo "::error title=claude-memories::This runner has no Go 1.21 or later. Add actions/setup-go before this step."
        exit 1
    - name: Check the memory
      shell: bash
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_CHECK_INDEX: ${{ inputs.check-index }}
        INPUT_ARGS: ${{ inputs.args }}
      run: |
        read -ra flags <<< "--format github ${INPUT_ARGS//$'\n'/ }"
        if [ "$INPUT_STRICT" = true ]; then flags+=(--strict); fi
        if [ -n "$INPUT_BASELINE" ]; then flags+=(--baseline "$INPUT_BASELINE"); fi
        if [ -n "$INPUT_SINCE" ]; then
          folder=$INPUT_PATH
          if [ ! -d "$folder" ]; then folder=$(dirname -- "$folder"); fi
          # In a full clone, a revision that is missing is a mistake, and validate says so.
          if [ "$(git -C "$folder" rev-parse --is-shallow-repository 2> /dev/null)" = false ] ||
            git -C "$folder" cat-file -e -- "$INPUT_SINCE^{commit}" 2> /dev/null; then
            flags+=("--since=$INPUT_SINCE")
          else
            echo "::notice title=claude-memories::The notes were not checked against this change, because the checkout" \
              "lacks its base. Give actions/checkout fetch-depth: 0."
          fi
        fi
        status=0
        claude-memories validate "${flags[@]}" -- "$INPUT_PATH" || status=$?
        if [ "$INPUT_CHECK_INDEX" = true ]; then claude-memories index --check -- "$INPUT_PATH" || status=$?; fi
        exit "$status"
