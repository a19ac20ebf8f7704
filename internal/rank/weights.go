package rank

// weights are the tuned numbers of ranking. docs/routing.md says how they were chosen,
// and a test fails if any of them is set to zero.
type weights struct {
	// What a word of the task counts for. A rare word, which names a subject, counts for 1.
	commonWord, generalWord float64
	// wordPiece is for half of an identifier, or a run of characters in a script without spaces.
	wordPiece float64
	// identifier is for a name from the code, such as retryBudget or SIGQUIT.
	identifier float64
	// pastedTotal is the most that a pasted log or code counts for in all, so that it cannot drown the request.
	pastedTotal float64

	// What one hit counts for. A hit in a body of average length counts for 1.
	name, description, heading float64
	// saturation is BM25's k1: the number of hits at which a term earns half of its worth.
	saturation float64
	// rarityPower flattens inverse document frequency, which is noisy among a few dozen topics.
	rarityPower float64
	// passage is the bonus for terms that stand close together in the body.
	passage float64

	// Longer tasks and larger stores match more by chance, so a score is divided by these powers of their sizes.
	taskPower, storePower float64
	// nameCoverage is the share of a task that a topic's name must cover to make the topic likely by itself.
	nameCoverage float64
	// nearBest is the share of the best score that a further topic needs.
	nearBest float64
}

var defaultWeights = weights{
	commonWord: 0.2, generalWord: 0.45, wordPiece: 0.7, identifier: 1.5, pastedTotal: 3,
	name: 3, description: 3, heading: 1, saturation: 4, rarityPower: 0.75, passage: 0.2,
	taskPower: 0.15, storePower: 0.25, nameCoverage: 0.7, nearBest: 0.7,
}

// Likely is the score from which a match is taken to be more than chance.
const Likely = 0.65
