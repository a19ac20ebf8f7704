package parallel_test

import (
	"slices"
	"testing"

	"github.com/claude-memories/claude-memories/internal/parallel"
)

func TestEachIndexComesUpOnce(t *testing.T) {
	for _, count := range []int{0, 1, 17, 1000} {
		calls := make([]int, count)
		parallel.Each(count, func(i int) { calls[i]++ })
		if !slices.Equal(calls, slices.Repeat([]int{1}, count)) {
			t.Errorf("of %d: %v", count, calls)
		}
	}
}

func TestAWorkersPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "fault" {
			t.Errorf("recovered %v", cause)
		}
	}()
	parallel.Each(1000, func(int) { panic("fault") })
}
