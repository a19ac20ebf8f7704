// Package sentence decides whether two sentences say the same thing.
//
// Start with [MeaningOf], and compare the results with [Meaning.Says] or [Meaning.Equals]. The comparison looks only
// at words: their stems, their order, and whether a negation governs them. It knows English best. In other languages
// the words must match almost exactly.
//
// It is meant to err in one direction. Taking two equal sentences for different ones leads to a repeated note, while
// the opposite mistake loses or damages a note. So a missed paraphrase is no reason to add a rule here.
package sentence
