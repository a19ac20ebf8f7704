# pre-commit does not pass deleted files, and a deletion is what breaks a link,
# so both hooks always run. The "." keeps a private store in the home folder out of it.
- id: claude-memories-validate
  name: Validate agent memory
  description: Blocks a commit that loses memory or leaks a secret into it, and warns of notes that it leaves stale.
  entry: claude-memories validate --staged .
  language: golang
  always_run: true
  pass_filenames: false
  # A warning does not block the commit, and pre-commit hides the output of a hook that passes.
  verbose: true

- id: claude-memories-index
  name: Check that the memory index is current
  description: Blocks a commit whose index.json is stale.
  entry: claude-memories index --check .
  language: golang
  always_run: true
  pass_filenames: false
