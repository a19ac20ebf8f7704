// Package parallel spreads independent pieces of work over every core.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// minShare is the least work that pays for starting a goroutine.
const minShare = 8

// Each calls do once for every index below count, and waits for all calls.
func Each(count int, do func(index int)) {
	EachWith(count, func() struct{} { return struct{}{} }, func(_ struct{}, index int) { do(index) })
}

// EachWith is Each with a state for each worker, and returns those states.
// Which worker gets which index varies, so results must not depend on it.
// A panic is raised again in the caller, where it can be recovered.
func EachWith[State any](count int, newState func() State, do func(state State, index int)) []State {
	states := make([]State, max(1, min(runtime.GOMAXPROCS(0), count/minShare)))
	// Batches keep the workers off each other's cache lines, and are small enough to end together.
	batch := count/(len(states)*32) + 1
	var (
		next    atomic.Int64
		fault   atomic.Pointer[any]
		workers sync.WaitGroup
	)
	work := func(worker int) {
		defer func() {
			if cause := recover(); cause != nil {
				fault.Store(&cause)
			}
		}()
		states[worker] = newState()
		for first := int(next.Add(int64(batch))) - batch; first < count; first = int(next.Add(int64(batch))) - batch {
			for index := first; index < min(first+batch, count); index++ {
				do(states[worker], index)
			}
		}
	}
	for worker := 1; worker < len(states); worker++ {
		workers.Go(func() { work(worker) })
	}
	work(0)
	workers.Wait()
	if cause := fault.Load(); cause != nil {
		panic(*cause)
	}
	return states
}
