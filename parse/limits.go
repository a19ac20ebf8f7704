package parse

// These limits are far above any real store. docs/stores.md states them for users.
const (
	maxIndexBytes = 4 << 20
	maxTopicBytes = 16 << 20
	maxStoreBytes = 1 << 30
	maxStoreFiles = 100_000
	// maxFrontmatterBytes bounds what the YAML library is given.
	maxFrontmatterBytes = 64 << 10
)
