package claudecode

import (
	"strings"
	"testing"
)

// The hashes come from the same arithmetic in JavaScript.
func TestSlug(t *testing.T) {
	long := "/" + strings.Repeat("a", 250)
	cut := "-" + strings.Repeat("a", 199)
	for _, test := range []struct{ system, path, want string }{
		{system: "linux", path: "/srv/my_shop.v2", want: "-srv-my-shop-v2"},
		{system: "linux", path: "/srv/字🚀", want: "-srv----"},
		{system: "windows", path: `C:\code\shop`, want: "C--code-shop"},
		{system: "linux", path: "/cafe\u0301", want: "-cafe-"},
		{system: "darwin", path: "/cafe\u0301", want: "-caf-"},
		{system: "linux", path: long[:200], want: cut},
		{system: "linux", path: long, want: cut + "-feo44x"},
		{system: "linux", path: long + "/mine🚀", want: cut + "-5veah6"},
		{system: "linux", path: long + "/theirs", want: cut + "-2lubhj"},
	} {
		if got := slugOn(test.system, test.path); got != test.want {
			t.Errorf("on %s, the slug of %q is %q, want %q", test.system, test.path, got, test.want)
		}
	}
}
