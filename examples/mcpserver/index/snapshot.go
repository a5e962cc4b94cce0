package index

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A snapshot is the index of one state of the source. It holds no syntax or types, which take far
// more memory, and does not change once it is built.
type snapshot struct {
	packages map[string]*pkg    // by import path
	symbols  map[string]*symbol // by qualified name
	// unresolved tells that an import was not found.
	unresolved bool
}

type pkg struct {
	declarations        []Symbol // of its files but the tests, in source order
	command             bool
	imports             []string
	errors, errorsTests []string
}

// A symbol is declared at the top level of a package, or is a method or field of a type that is.
type symbol struct {
	path, pkgName string // of its package
	local         string // Name or Type.Name
	kind          string
	// file is empty for a symbol of a dependency.
	file string
	line int

	uses []use
	// out holds what the symbol's declaration uses, and in the reverse, each with the type of the edge.
	out, in map[*symbol]string
}

type use struct {
	kind string // "decl", "call" or "use"
	in   *symbol
	file string
	line int
	code string
}

func (s *symbol) name() string { return s.path + "." + s.local }

func (s *symbol) callable() bool { return s.kind == "function" || s.kind == "method" }

func isTest(file string) bool { return strings.HasSuffix(file, "_test.go") }

func byName(a, b *symbol) int { return strings.Compare(a.name(), b.name()) }

// brokenFor returns an error if a package that could use the one at path does not compile, since
// an answer might then lack some uses. With an empty path, every package counts.
func (s *snapshot) brokenFor(path string, tests bool) error {
	var problems []string
	for _, candidate := range slices.Sorted(maps.Keys(s.packages)) {
		p := s.packages[candidate]
		found := p.errors
		if tests && len(found) == 0 {
			found = p.errorsTests
		}
		if len(found) > 0 && (path == "" || s.reaches(candidate, path, map[string]bool{})) {
			problems = append(problems, found...)
		}
	}
	return compileError(problems)
}

func (s *snapshot) reaches(from, to string, seen map[string]bool) bool {
	if from == to {
		return true
	}
	p := s.packages[from]
	if p == nil || seen[from] {
		return false
	}
	seen[from] = true
	return slices.ContainsFunc(p.imports, func(next string) bool { return s.reaches(next, to, seen) })
}

func compileError(problems []string) error {
	if len(problems) == 0 {
		return nil
	}
	return fmt.Errorf("the code does not compile, so an answer could be incomplete; fix it, or set allow_errors:%s", list(problems, mostItems))
}

// How many items an error lists.
const (
	mostItems    = 15
	mostPackages = 100
)

// list returns the first items, each on a new line.
func list(items []string, most int) string {
	text := "\n  " + strings.Join(items[:min(len(items), most)], "\n  ")
	if len(items) > most {
		text += fmt.Sprintf("\n  and %d more", len(items)-most)
	}
	return text
}
