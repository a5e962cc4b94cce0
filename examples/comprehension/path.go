package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A path leads from the top of a value to one place in it, in words that suit every format:
//
//	"issues", then the item whose "number" is 42, then "user", then "login"
//
// The nil path is the top.
type path struct {
	parent *path
	step   string // the last step, in words
	name   string // of the member that it leads to; empty for an item
	id     string // the value that names the item, if one does
}

func (p *path) member(name string) *path {
	return &path{parent: p, step: strconv.Quote(name), name: name}
}

// items yields the index and the path of each item that a person could point to. Without an
// identifying member those are the ends of the list, since "item 212" would test counting.
func (p *path) items(list []any) iter.Seq2[int, *path] {
	return func(yield func(int, *path) bool) {
		names := identifier(list)
		places := map[int]string{0: "first", 1: "second", 2: "third"}
		if len(list) > len(places) {
			places[len(list)-1] = "last"
		}
		for i, item := range list {
			next := &path{parent: p}
			switch {
			case names != nil:
				id, _ := idAt(item, names)
				next.step, next.id = "the item whose "+possessive(names)+" is "+id.quoted(), id.text
			case places[i] != "":
				next.step = "the " + places[i] + " item"
			default:
				continue
			}
			if !yield(i, next) {
				return
			}
		}
	}
}

func possessive(names []string) string {
	if len(names) == 1 {
		return strconv.Quote(names[0])
	}
	return fmt.Sprintf("%q has a %q that", names[0], names[1])
}

func (p *path) steps() []string {
	if p == nil {
		return nil
	}
	return append(p.parent.steps(), p.step)
}

// column is the same for paths that differ only in the items that they pass.
func (p *path) column() string {
	if p == nil {
		return ""
	}
	return p.parent.column() + "." + p.name
}

// givesAway reports whether the path names the answer.
func (p *path) givesAway(answer string) bool {
	return p != nil && (p.id == answer || p.name == answer || p.parent.givesAway(answer))
}

// identifier returns the member that tells the rows apart, as a name such as id or as two such as
// metadata and name. It returns nil if there is none.
func identifier(rows []any) []string {
	if len(rows) < 2 {
		return nil
	}
	first, _ := rows[0].(map[string]any)
	var candidates [][]string
	for _, name := range slices.Sorted(maps.Keys(first)) {
		candidates = append(candidates, []string{name})
		inner, _ := first[name].(map[string]any)
		for _, innerName := range slices.Sorted(maps.Keys(inner)) {
			candidates = append(candidates, []string{name, innerName})
		}
	}
	candidates = slices.DeleteFunc(candidates, func(names []string) bool {
		id, _ := idAt(first, names)
		return id.number != nil && oddness(names[len(names)-1]) == anyName // a measurement names no row
	})
	slices.SortStableFunc(candidates, func(a, b []string) int {
		// A row's own id comes before its user's name, and metadata's name before any other member.
		x, y := oddness(a[len(a)-1]), oddness(b[len(b)-1])
		return cmp.Or(cmp.Compare(x/anyName, y/anyName), cmp.Compare(len(a), len(b)), cmp.Compare(x, y))
	})
	for _, names := range candidates {
		if identifies(rows, names) {
			return names
		}
	}
	return nil
}

var idWords = [...]string{"name", "login", "number", "key", "id", "title"}

const anyName = 2 * len(idWords)

// oddness ranks a member's name as an identifier: idWords, names such as GroupId that end in one, and the rest.
func oddness(name string) int {
	if i := slices.Index(idWords[:], strings.ToLower(name)); i >= 0 {
		return i
	}
	for i, w := range idWords {
		for _, ending := range []string{"_" + w, strings.ToUpper(w[:1]) + w[1:], strings.ToUpper(w)} {
			if strings.HasSuffix(name, ending) {
				return len(idWords) + i
			}
		}
	}
	return anyName
}

// identifies reports whether every row has a value at names, and no two that a reader could confuse.
func identifies(rows []any, names []string) bool {
	seen := make(map[string]bool)
	for _, row := range rows {
		id, ok := idAt(row, names)
		key := strings.ToLower(id.text)
		if id.number != nil {
			key = id.number.RatString()
		}
		if !ok || seen[key] {
			return false
		}
		seen[key] = true
	}
	return true
}

func idAt(value any, names []string) (literal, bool) {
	for _, name := range names {
		members, _ := value.(map[string]any)
		value = members[name]
	}
	switch value.(type) {
	case string, json.Number:
		id := newLiteral(value)
		return id, id.askable()
	}
	return literal{}, false
}
