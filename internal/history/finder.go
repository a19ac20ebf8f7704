package history

import (
	"encoding/json"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/shell"
	"github.com/claude-memories/claude-memories/internal/transcript"
)

// A finder recognises the topics of all stores in the steps of a transcript.
type finder struct {
	home string
	// isTopic holds the normalised paths of the topics, and inFolder groups them by folder.
	isTopic  map[string]bool
	inFolder map[string][]string
	// isTopicName holds the file names of the topics, and isLastWord the result of [lastWord] for each.
	isTopicName map[string]bool
	isLastWord  map[string]bool
}

func newFinder(stores []Store, home string) *finder {
	topics := &finder{
		home:        home,
		isTopic:     map[string]bool{},
		inFolder:    map[string][]string{},
		isTopicName: map[string]bool{},
		isLastWord:  map[string]bool{},
	}
	for _, store := range stores {
		for _, topic := range store.Topics {
			for _, file := range topic.Files {
				file = normalise(file)
				topics.isTopic[file] = true
				topics.isTopicName[path.Base(file)] = true
				topics.isLastWord[lastWord(file)] = true
				topics.inFolder[path.Dir(file)] = append(topics.inFolder[path.Dir(file)], file)
			}
		}
	}
	return topics
}

// usedIn returns the normalised paths of the topics that a step reads or shows. A path may be repeated.
func (f *finder) usedIn(step transcript.Step) []string {
	var files []string
	switch step.Kind {
	case transcript.ToolCall:
		files = f.readBy(step)
	case transcript.HookContext:
		files = absolutePathsIn(step.Text)
	case transcript.FailedCall:
		// When our hook pauses a call, the agent gets the note as that call's error.
		if isPause(step) {
			files = absolutePathsIn(step.Text)
		}
	case transcript.BuiltInRecall:
		for _, file := range step.Paths {
			files = append(files, f.resolve(file, step.Dir))
		}
	case transcript.Prompt, transcript.Reply, transcript.Compaction:
	}
	var topics []string
	for _, file := range files {
		if !f.isTopic[file] && f.isTopicName[path.Base(file)] {
			file = path.Join(followLinks(path.Dir(file)), path.Base(file))
		}
		if f.isTopic[file] {
			topics = append(topics, file)
		}
	}
	return topics
}

// isPause reports whether our hook kept a failed call from running.
func isPause(failure transcript.Step) bool {
	return strings.Contains(failure.Text, pauseNotice)
}

// followLinks resolves the symbolic links in a folder's path. People often link ~/.claude or a store to another place.
func followLinks(folder string) string {
	resolved, err := filepath.EvalSymlinks(filepath.FromSlash(folder))
	if err != nil {
		return folder
	}
	return normalise(resolved)
}

// readBy returns the files that a tool call reads.
func (f *finder) readBy(call transcript.Step) []string {
	var input struct {
		FilePath string `json:"file_path"`
		Command  string `json:"command"`
	}
	err := json.Unmarshal(call.Input, &input)
	switch {
	case err != nil:
		return nil
	case call.Tool == "Read":
		return []string{f.resolve(input.FilePath, call.Dir)}
	case call.Tool == "Bash":
		return f.printedBy(input.Command, call.Dir)
	default:
		return nil
	}
}

// printedBy returns the files that a shell script, started in dir, prints.
func (f *finder) printedBy(script, dir string) []string {
	var files []string
	for _, command := range shell.Commands(script) {
		if command.Program == "cd" && len(command.Args) > 0 {
			dir = f.resolveWord(command.Args[len(command.Args)-1], dir)
		}
		if !printsFiles(command) {
			continue
		}
		for _, word := range command.Args {
			files = append(files, f.expand(f.resolveWord(word, dir))...)
		}
	}
	return files
}

// printsFiles reports whether a command shows the text of the files that it is given. A search does not count,
// since it shows only scattered lines.
func printsFiles(command shell.Command) bool {
	switch command.Program {
	case "cat", "head", "tail", "less", "more", "bat", "nl":
		return true
	case "sed":
		return !slices.ContainsFunc(command.Args, isInPlaceFlag)
	default:
		return false
	}
}

func isInPlaceFlag(word shell.Word) bool {
	if strings.HasPrefix(word.Text, "--") {
		return strings.HasPrefix(word.Text, "--in-place")
	}
	return word.IsFlag() && strings.Contains(word.Text, "i")
}

// expand returns the topics that a wildcard in the file's name matches, and otherwise the file itself.
func (f *finder) expand(file string) []string {
	if !strings.Contains(path.Base(file), "*") {
		return []string{file}
	}
	candidates, isKnownFolder := f.inFolder[path.Dir(file)]
	if !isKnownFolder {
		candidates = f.inFolder[followLinks(path.Dir(file))]
	}
	var matches []string
	for _, topic := range candidates {
		// A malformed pattern matches nothing.
		isMatch, _ := path.Match(path.Base(file), path.Base(topic))
		if isMatch {
			matches = append(matches, topic)
		}
	}
	return matches
}

// resolveWord returns the normalised path that an argument of a shell command names.
func (f *finder) resolveWord(word shell.Word, dir string) string {
	file := strings.ReplaceAll(word.Text, `\ `, " ")
	// The shell package leaves "$" for any variable. At the start of a note's path, it is nearly always $HOME.
	rest, startsWithVariable := strings.CutPrefix(file, "$/")
	if startsWithVariable {
		file = "~/" + rest
	}
	return f.resolve(file, dir)
}

// resolve returns the normalised path of a file that may be relative to dir or to the home folder.
func (f *finder) resolve(file, dir string) string {
	file = withSlashes(file)
	switch {
	case strings.HasPrefix(file, "~/"):
		return normalise(f.home + file[len("~"):])
	case strings.HasPrefix(file, "/"), startsWithDrive(file):
		return normalise(file)
	default:
		return normalise(dir + "/" + file)
	}
}

// absolutePathsIn returns every part of text that could be the absolute path of a topic. A path can hold spaces, so
// several of the results may end at the same place.
func absolutePathsIn(text string) []string {
	const extension, maxPathLength = ".md", 1024
	text = withSlashes(text)
	var paths []string
	for end := len(extension); end <= len(text); end++ {
		if !strings.EqualFold(text[end-len(extension):end], extension) {
			continue
		}
		for start := end - 1; start >= max(0, end-maxPathLength) && text[start] != '\n'; start-- {
			if startsPath(text, start) {
				paths = append(paths, normalise(text[start:end]))
			}
		}
	}
	return paths
}

// startsPath reports whether an absolute path starts at the offset, as opposed to continuing there.
func startsPath(text string, offset int) bool {
	if text[offset] != '/' && !startsWithDrive(text[offset:]) {
		return false
	}
	before, _ := utf8.DecodeLastRuneInString(text[:offset])
	return !unicode.IsLetter(before) && !unicode.IsDigit(before)
}

// normalise gives the different spellings of an absolute path one form, so that they can be compared.
func normalise(file string) string {
	file = path.Clean(withSlashes(file))
	if startsWithDrive(file) {
		file = strings.ToUpper(file[:1]) + file[1:]
	}
	// Claude Code makes its worktrees in PROJECT/.claude/worktrees/NAME. A note in there is the project's note.
	project, inWorktrees, found := strings.Cut(file, "/.claude/worktrees/")
	if found {
		_, inProject, _ := strings.Cut(inWorktrees, "/")
		return path.Join(project, inProject)
	}
	return file
}

func withSlashes(file string) string {
	return strings.ReplaceAll(file, `\`, "/")
}

// startsWithDrive reports whether a path starts like "C:/".
func startsWithDrive(file string) bool {
	return len(file) >= len("C:/") && file[1:3] == ":/"
}
