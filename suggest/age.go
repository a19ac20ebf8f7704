package suggest

import (
	"regexp"
	"sync"
)

// dates is compiled on first use, so that no other command pays for it.
var dates = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d{4}-\d\d-\d\d`) })

func dateIn(text string) string { return dates().FindString(text) }
