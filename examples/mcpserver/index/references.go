package index

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// ReferencesQuery asks where a symbol is used.
type ReferencesQuery struct {
	Symbol      string `json:"symbol" jsonschema:"a function, type, variable, constant, method or field, as in Get, Client.Do, http.Client.Do or net/http.Client.Do"`
	Under       string `json:"under,omitempty" jsonschema:"search only this file or directory, relative to the workspace"`
	SkipTests   bool   `json:"skip_tests,omitempty" jsonschema:"leave out _test.go files"`
	Limit       int    `json:"limit,omitempty" jsonschema:"fail with counts by file if there are more references than this; 300 by default"`
	AllowErrors bool   `json:"allow_errors,omitempty" jsonschema:"answer even if code that could use the symbol does not compile"`
}

// References is a keyed set, so a repeated query can be answered with a delta.
type References struct {
	References []Reference `json:"references"`
}

// Reference is a line that names a symbol.
type Reference struct {
	// In is the enclosing declaration, with #2, #3 and so on after its first reference. Unlike a
	// position, it still identifies the row when lines are inserted above.
	In   string `json:"in" gcf:",key"`
	File string `json:"file"`
	Line int    `json:"line"`
	// Kind is "decl", "call" or "use".
	Kind string `json:"kind"`
	Code string `json:"code"`
}

// References finds the lines of the workspace that name a symbol, which may be a dependency's.
func (w *Workspace) References(ctx context.Context, q ReferencesQuery) (*References, error) {
	if q.Limit < 0 {
		return nil, fmt.Errorf("limit is %d; it must be positive", q.Limit)
	}
	under, err := w.relative(q.Under)
	if err != nil {
		return nil, err
	}
	s, err := w.snapshot(ctx)
	if err != nil {
		return nil, err
	}
	target, err := s.lookup(q.Symbol, !q.SkipTests, q.AllowErrors)
	if err != nil {
		return nil, err
	}
	uses := slices.SortedStableFunc(slices.Values(target.uses), func(a, b use) int {
		return cmp.Or(cmp.Compare(a.file, b.file), cmp.Compare(a.line, b.line))
	})
	uses = slices.CompactFunc(uses, func(a, b use) bool { return a.file == b.file && a.line == b.line })

	rows, ordinals := []Reference{}, map[string]int{}
	for _, u := range uses {
		key := u.in.pkgName + "." + u.in.local
		ordinals[key]++
		if ordinals[key] > 1 {
			key += "#" + strconv.Itoa(ordinals[key])
		}
		if (under == "." || strings.HasPrefix(u.file+"/", under+"/")) && (!q.SkipTests || !isTest(u.file)) {
			rows = append(rows, Reference{In: key, File: u.file, Line: u.line, Kind: u.kind, Code: u.code})
		}
	}
	// A set has no place to say that it is cut short, and a silent cut would mislead.
	if len(rows) > cmp.Or(q.Limit, 300) {
		return nil, tooMany(target, rows)
	}
	return &References{References: rows}, nil
}

// relative checks that a file or directory is in the workspace, since a typing error would
// otherwise read as "no references".
func (w *Workspace) relative(name string) (string, error) {
	below := name
	if filepath.IsAbs(name) {
		below, _ = filepath.Rel(w.dir, name)
	}
	below = filepath.Clean(below)
	if _, err := os.Stat(filepath.Join(w.dir, below)); err != nil || !filepath.IsLocal(below) {
		return "", fmt.Errorf("%q is not a file or directory in %s", name, w.dir)
	}
	return filepath.ToSlash(below), nil
}

func tooMany(target *symbol, rows []Reference) error {
	counts := map[string]int{}
	for _, row := range rows {
		counts[row.File]++
	}
	files := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	})
	for i, file := range files {
		files[i] = fmt.Sprintf("%s: %d", file, counts[file])
	}
	return fmt.Errorf("%s has %d references; set under or skip_tests, or raise limit:%s", target.name(), len(rows), list(files, mostItems))
}
