package golden

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// These tests keep the habits of docs/design.md that no linter has a rule for.

// parseModule returns every Go file of the module, by its path from the root.
func parseModule(t *testing.T, positions *token.FileSet) map[string]*ast.File {
	t.Helper()
	files := map[string]*ast.File{}
	err := filepath.WalkDir("..", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != ".." && strings.HasPrefix(entry.Name(), "."):
			return filepath.SkipDir
		case strings.HasSuffix(name, ".go"):
			files[strings.TrimPrefix(filepath.ToSlash(name), "../")], err = parser.ParseFile(positions, name, nil, 0)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestConditionsArePlain(t *testing.T) {
	positions := token.NewFileSet()
	for _, file := range parseModule(t, positions) {
		for node := range ast.Preorder(file) {
			if advice := adviceOn(node); advice != "" {
				t.Errorf("%s: %s", positions.Position(node.Pos()), advice)
			}
		}
	}
}

func adviceOn(node ast.Node) string {
	var opening ast.Stmt
	switch node := node.(type) {
	case *ast.BinaryExpr:
		if usesOperator(node, token.LAND) && usesOperator(node, token.LOR) {
			return "this mixes && and ||: give the parts names"
		}
	case *ast.IfStmt:
		opening = node.Init
	case *ast.SwitchStmt:
		opening = node.Init
	}
	assignment, isAssignment := opening.(*ast.AssignStmt)
	onlyDeclares := isAssignment && assignment.Tok == token.DEFINE
	if opening != nil && !onlyDeclares {
		return "assign on one line, and test on the next"
	}
	return ""
}

// usesOperator reports whether a condition has && or ||, outside the arguments of any call.
func usesOperator(condition ast.Expr, operator token.Token) bool {
	switch condition := ast.Unparen(condition).(type) {
	case *ast.UnaryExpr:
		return usesOperator(condition.X, operator)
	case *ast.BinaryExpr:
		return condition.Op == operator || usesOperator(condition.X, operator) || usesOperator(condition.Y, operator)
	default:
		return false
	}
}

// documentedLayers maps the name of each package in the design's table to the number of its row.
func documentedLayers(t *testing.T) map[string]int {
	t.Helper()
	_, table, _ := strings.Cut(read(t, "../docs/design.md"), "| Layer |")
	table, _, _ = strings.Cut(table, "\n\n")
	layers := map[string]int{}
	for row, line := range strings.Split(table, "\n") {
		for _, name := range captures("`([a-z]+)`", line) {
			layers[name] = row
		}
	}
	return layers
}

func TestImportsFollowTheLayersInTheDesign(t *testing.T) {
	layers := documentedLayers(t)
	outsideTheLayers := []string{".", "golden", "storetest", "gittest", "proptest", "generate"}
	ours := regexp.MustCompile(`^github.com/claude-memories/claude-memories/`)
	for name, file := range parseModule(t, token.NewFileSet()) {
		importer := path.Base(path.Dir(name))
		if strings.HasSuffix(name, "_test.go") || slices.Contains(outsideTheLayers, importer) {
			continue
		}
		if _, isListed := layers[importer]; !isListed {
			t.Errorf("docs/design.md does not list the package of %s", name)
			continue
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
			if ours.MatchString(imported) && layers[path.Base(imported)] > layers[importer] {
				t.Errorf("%s imports %s, which lies in a later layer", name, imported)
			}
		}
	}
}
