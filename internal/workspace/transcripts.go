package workspace

import (
	"bufio"
	"encoding/json"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"github.com/claude-memories/claude-memories/internal/agent"
	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/diskpath"
)

// ClaudeProjects is a listing of Claude Code's folders of transcripts, of which it has one for each working directory.
type ClaudeProjects struct {
	folder string
	// names is sorted.
	names []string
}

// ClaudeProjects lists the folders once, so that those of many stores can be looked up.
func (w Workspace) ClaudeProjects() ClaudeProjects {
	config := w.agentFolder(agent.ClaudeCode)
	if config == "" {
		return ClaudeProjects{}
	}
	projects := ClaudeProjects{folder: diskpath.Real(claudecode.ProjectsFolder(config))}
	for _, folder := range subFolders(projects.folder) {
		projects.names = append(projects.names, filepath.Base(folder))
	}
	return projects
}

// TranscriptFolders returns the folders with the transcripts of a store's project, in order of
// their names. They include those of the project's other work trees, and of its sub-folders.
func (p ClaudeProjects) TranscriptFolders(place Place) []string {
	var folders []string
	if beside := filepath.Dir(place.Folder()); filepath.Dir(beside) == p.folder {
		folders = append(folders, beside)
	}
	if place.Project == "" {
		return folders
	}
	main := MainCheckout(place.Project)
	for _, root := range WorkTrees(main) {
		slug := claudecode.Slug(root)
		for _, name := range p.startingWith(slug[:min(len(slug), claudecode.MaxSlugLength)]) {
			folder := filepath.Join(p.folder, name)
			if name == slug || startedInProject(folder, root, main) {
				folders = append(folders, folder)
			}
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

// startingWith returns the names that may be the slug of a folder, or of one below it.
func (p ClaudeProjects) startingWith(slug string) []string {
	first, _ := slices.BinarySearch(p.names, slug)
	end, _ := slices.BinarySearch(p.names, slug+".") // "." sorts just after "-"
	return p.names[first:end]
}

// startedInProject tells the transcripts of shop/api from those of shop-api, which have the same slug.
func startedInProject(transcripts, root, main string) bool {
	for dir := range workingDirectories(transcripts) {
		if !diskpath.Within(root, dir) {
			return false
		}
		// A folder that is still there may be a project of its own, such as a nested repository.
		return isGone(dir) || MainCheckout(ProjectOf(dir)) == main
	}
	return false
}

// workingDirectories yields the folder in which each of the first few transcripts in a folder began.
func workingDirectories(folder string) iter.Seq[string] {
	const maxTranscriptsTried = 20
	return func(yield func(string) bool) {
		entries, _ := os.ReadDir(folder) // then there is no transcript to ask
		entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
			return !entry.Type().IsRegular() || filepath.Ext(entry.Name()) != ".jsonl"
		})
		for _, entry := range entries[:min(len(entries), maxTranscriptsTried)] {
			dir := firstWorkingDirectory(filepath.Join(folder, entry.Name()))
			if filepath.IsAbs(dir) && !yield(filepath.Clean(dir)) {
				return
			}
		}
	}
}

// firstWorkingDirectory returns the first "cwd" in the start of a transcript, or "".
func firstWorkingDirectory(transcript string) string {
	const maxBytesRead = 4 << 20
	file, err := os.Open(transcript)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }() // it was only read
	lines := bufio.NewScanner(io.LimitReader(file, maxBytesRead))
	lines.Buffer(nil, maxBytesRead)
	for lines.Scan() {
		var record struct {
			Dir string `json:"cwd"`
		}
		if json.Unmarshal(lines.Bytes(), &record) == nil && record.Dir != "" {
			return record.Dir
		}
	}
	return ""
}
