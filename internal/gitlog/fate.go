package gitlog

import "strings"

// certainSimilarity is the share of its content, in percent, that a file must keep for its rename to be beyond doubt.
const certainSimilarity = 90

// Fate is what became of a file or folder that no longer exists.
type Fate struct {
	// Age is that of the commit that removed it.
	Age Age
	// LastFile is the file itself, or for a folder, one of the last files to leave it.
	LastFile string
	// MovedTo is where it is now. It is empty if it was deleted.
	MovedTo string
	// Certain is true if each rename on the way to MovedTo left the content nearly as it was.
	Certain bool
}

// Fate tells what became of a path that is gone, where exists tells which files there are now.
// It reports false if no commit removed the path.
func (l *Log) Fate(gone string, exists func(file string) bool) (Fate, bool) {
	switch {
	case len(l.removals[gone]) > 0:
		return l.fateOfFile(gone, exists), true
	case len(l.removedBelow[gone]) > 0:
		return l.fateOfFolder(gone, exists), true
	default:
		return Fate{}, false
	}
}

// fateOfFile follows a chain of renames, from the last time that the file was removed.
func (l *Log) fateOfFile(file string, exists func(string) bool) Fate {
	step := l.removals[file][0]
	deleted := Fate{Age: step.age, LastFile: file}
	certain := true
	for step.To != "" {
		certain = certain && step.Similarity >= certainSimilarity
		next, removedAgain := l.nextRemoval(step.To, step.age)
		if !removedAgain || l.cameBack(next, exists) {
			if !exists(step.To) {
				return deleted
			}
			return Fate{Age: deleted.Age, LastFile: file, MovedTo: step.To, Certain: certain}
		}
		step = next
	}
	return deleted
}

// nextRemoval returns the first time that a file left its path after the commit of an age.
func (l *Log) nextRemoval(file string, age Age) (event, bool) {
	// A Combined commit follows those that it combines, but nothing happened after it except what is staged.
	if l.commits[age].Kind == Combined {
		age = min(age, 1)
	}
	removals := l.removals[file]
	newer := len(removals) - len(olderThan(age-1, removals))
	if newer == 0 {
		return event{}, false
	}
	return removals[newer-1], true
}

// cameBack reports whether a deleted file exists again with the content that it had, as after a revert.
func (l *Log) cameBack(removal event, exists func(string) bool) bool {
	if removal.To != "" || !exists(removal.From) {
		return false
	}
	for _, write := range l.writes[removal.From] {
		if write.age < removal.age && write.After == removal.Before {
			return true
		}
	}
	return false
}

// fateOfFolder lets the folder's files vote. The folder has moved if most of them are now in one other folder,
// under the same names. A file that was deleted before the folder's last commit has no vote.
func (l *Log) fateOfFolder(folder string, exists func(string) bool) Fate {
	fate := Fate{Age: Age(len(l.commits))}
	for _, file := range l.removedBelow[folder] {
		if age := l.removals[file][0].age; age < fate.Age {
			fate.Age, fate.LastFile = age, file
		}
	}
	voters := 0
	votes, certainVotes := map[string]int{}, map[string]int{}
	for _, file := range l.removedBelow[folder] {
		if !l.votesOn(folder, l.removals[file][0], fate.Age, exists) {
			continue
		}
		voters++
		moved := l.fateOfFile(file, exists)
		newFolder, keptItsName := strings.CutSuffix(moved.MovedTo, strings.TrimPrefix(file, folder))
		if keptItsName {
			votes[newFolder]++
		}
		if keptItsName && moved.Certain {
			certainVotes[newFolder]++
		}
	}
	for newFolder, count := range votes {
		if count*2 > voters {
			fate.MovedTo = newFolder
			fate.Certain = certainVotes[newFolder] == voters
		}
	}
	return fate
}

// votesOn reports whether a file's removal says anything about where its folder went in the commit of an age.
func (l *Log) votesOn(folder string, removal event, age Age, exists func(string) bool) bool {
	if removal.To == "" {
		// Git cannot tell where an empty file went.
		return removal.age == age && !removal.Before.IsEmptyFile()
	}
	if strings.HasPrefix(removal.To, folder+"/") {
		return false // it votes under its later name
	}
	// A file that moved with the folder, and was deleted or renamed there later, says nothing against the move.
	movedTo := l.fateOfFile(removal.From, exists).MovedTo
	name := strings.TrimPrefix(removal.From, folder)
	changedLater := strings.HasSuffix(removal.To, name) && !strings.HasSuffix(movedTo, name)
	return !changedLater
}
