package render

import "github.com/claude-memories/claude-memories/index"

// StatsJSON returns the token budgets of stores as one JSON object.
func StatsJSON(stores []index.Stats) string {
	return JSON(struct {
		Stores []index.Stats `json:"stores"`
	}{Stores: stores})
}
