package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
)

// A sample is a fixed number of terms from one project. A term can be in it many times.
type sample []string

// sampleProject reads the Markdown files of a project and samples their terms.
// A project that cannot fill a sample is an error, because it would lower every share in its group.
func sampleProject(project fs.FS, projectLanguage language) (sample, error) {
	var files [][]string
	err := fs.WalkDir(project, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path.Ext(name) != ".md" {
			return err
		}
		text, err := fs.ReadFile(project, name)
		if err != nil {
			return err
		}
		files = append(files, projectLanguage.terms(string(text)))
		return nil
	})
	if err != nil {
		return nil, err
	}
	terms := spreadOver(files, projectLanguage.sampleSize)
	if len(terms) < projectLanguage.sampleSize {
		return nil, fmt.Errorf("the project has %d terms, and a sample needs %d",
			len(terms), projectLanguage.sampleSize)
	}
	return terms, nil
}

// spreadOver takes up to size terms from the files: the same number from each, at even distances.
// It starts with the shortest file, so that the longer ones can make up for what the short ones lack.
func spreadOver(files [][]string, size int) sample {
	shortestFirst := slices.SortedStableFunc(slices.Values(files), func(a, b []string) int {
		return cmp.Compare(len(a), len(b))
	})
	var taken sample
	for done, terms := range shortestFirst {
		fairPart := (size - len(taken)) / (len(files) - done)
		count := min(fairPart, len(terms))
		for i := range count {
			taken = append(taken, terms[i*len(terms)/count])
		}
	}
	return taken
}
