name: claude-memories
description: Validate a repository's agent memory, and show the findings as annotations.
branding:
  icon: book-open
  color: purple

inputs:
  path:
    description: A MEMORY.md, or a folder in which to look for stores.
    default: .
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
    - uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    - name: Build claude-memories
      shell: bash
      run: |
        go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$RUNNER_TEMP/claude-memories/" .
        echo "$RUNNER_TEMP/claude-memories" >> "$GITHUB_PATH"
    - name: Check the memory
      shell: bash
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_CHECK_INDEX: ${{ inputs.check-index }}
        INPUT_ARGS: ${{ inputs.args }}
      run: |
        read -ra flags <<< "--format github ${INPUT_ARGS//$'\n'/ }"
        if [ "$INPUT_STRICT" = true ]; then flags+=(--strict); fi
        if [ -n "$INPUT_BASELINE" ]; then flags+=(--baseline "$INPUT_BASELINE"); fi
        status=0
        claude-memories validate "${flags[@]}" -- "$INPUT_PATH" || status=$?
        if [ "$INPUT_CHECK_INDEX" = true ]; then claude-memories index --check -- "$INPUT_PATH" || status=$?; fi
        exit "$status"
