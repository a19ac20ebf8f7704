package validate

// History is what Git knows about the project that a store describes.
type History struct{}

// historyRules are the rules that read [Options.History].
var historyRules []Rule
