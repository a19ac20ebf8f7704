// Package parallel spreads independent pieces of work over every core.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// minShare is the smallest number of calls that is worth starting a goroutine for.
const minShare = 8

// Each calls do once for every index below count, and waits for all the calls.
// If a call panics, Each panics with the same value, so that its caller can recover.
func Each(count int, do func(index int)) {
	if count < 2*minShare {
		for index := range count {
			do(index)
		}
		return
	}
	noState := func() struct{} { return struct{}{} }
	EachWith(count, noState, func(_ struct{}, index int) { do(index) })
}

// EachWith is like [Each], but gives each worker a state of its own, and returns those states.
// Which worker gets which index varies from run to run, so results must not depend on it.
func EachWith[State any](count int, newState func() State, do func(state State, index int)) []State {
	workers := max(1, min(runtime.GOMAXPROCS(0), count/minShare))
	// Batches keep the workers off each other's cache lines. With many each, they all finish at about the same time.
	const batchesPerWorker = 32
	indexes := queue{count: count, batchSize: count/(workers*batchesPerWorker) + 1}

	states := make([]State, workers)
	panics := make([]any, workers)
	work := func(worker int) {
		defer func() { panics[worker] = recover() }()
		states[worker] = newState()
		for first, end := indexes.take(); first < end; first, end = indexes.take() {
			for index := first; index < end; index++ {
				do(states[worker], index)
			}
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < workers; worker++ {
		others.Go(func() { work(worker) })
	}
	work(0)
	others.Wait()

	for _, cause := range panics {
		if cause != nil {
			panic(cause)
		}
	}
	return states
}

// A queue hands out the indexes below count, in batches, to any number of goroutines.
type queue struct {
	count, batchSize int
	taken            atomic.Int64
}

// take returns the next batch. When there is none, first is not below end.
func (q *queue) take() (first, end int) {
	end = int(q.taken.Add(int64(q.batchSize)))
	return end - q.batchSize, min(end, q.count)
}
