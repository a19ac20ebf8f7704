module github.com/claude-memories/claude-memories

go 1.26.0
