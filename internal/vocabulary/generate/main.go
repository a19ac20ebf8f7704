// Generate writes the table of package vocabulary, whose comment gives the method.
//
// Usage:
//
//	generate -o TABLE LANGUAGE/PROJECT...
//
// Each argument is a folder that holds the Markdown files of one project.
// The name of the folder above it is the project's language code, such as en or ja.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

func main() {
	output := flag.String("o", "shares.txt", "the `file` to write the table to")
	flag.Parse()
	err := generate(*output, flag.Args(), os.Stdout)
	if err != nil {
		fmt.Fprintln(os.Stderr, "generate:", err)
		os.Exit(1)
	}
}

// generate writes the table for the projects in folders, and reports the size of each language's group.
func generate(output string, folders []string, report io.Writer) error {
	if len(folders) == 0 {
		return errors.New("name one folder for each project, as LANGUAGE/PROJECT")
	}
	groups, err := readGroups(folders)
	if err != nil {
		return err
	}
	highest := shares{}
	for _, code := range slices.Sorted(maps.Keys(groups)) {
		common := groups[code].commonTerms()
		highest.raiseTo(common)
		_, err = fmt.Fprintf(report, "%s: %d projects, %d terms\n", code, len(groups[code]), len(common))
		if err != nil {
			return err
		}
	}
	return os.WriteFile(output, highest.table(), 0o644)
}

// readGroups samples each project, and groups the samples by language code.
func readGroups(folders []string) (map[string]group, error) {
	groups := map[string]group{}
	for _, folder := range folders {
		code := filepath.Base(filepath.Dir(filepath.Clean(folder)))
		projectLanguage, known := languages[code]
		if !known {
			return nil, fmt.Errorf("%s: the folder above a project must be named for its language, one of %v",
				folder, slices.Sorted(maps.Keys(languages)))
		}
		terms, err := sampleProject(os.DirFS(folder), projectLanguage)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", folder, err)
		}
		groups[code] = append(groups[code], terms)
	}
	return groups, nil
}
