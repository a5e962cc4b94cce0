package index

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// lookup finds the one symbol that query names, in full or by its last parts. Unless allowErrors
// is set, it fails if code that could use the symbol does not compile.
func (s *snapshot) lookup(query string, tests, allowErrors bool) (*symbol, error) {
	// Accept (*T).Method and F(), as Go's tools and people write them.
	query = strings.NewReplacer("(", "", ")", "", "*", "").Replace(strings.TrimSpace(query))
	if query == "" {
		return nil, errors.New(`name a symbol, such as "Client.Do" or "net/http.Get"`)
	}
	var best []*symbol
	bestFit := 1
	for _, candidate := range s.symbols {
		switch f := fit(candidate, query); {
		case f > bestFit:
			best, bestFit = []*symbol{candidate}, f
		case f == bestFit:
			best = append(best, candidate)
		}
	}
	switch len(best) {
	case 0:
		return nil, errors.Join(s.unknown(query), s.brokenFor("", true))
	case 1:
		if allowErrors {
			return best[0], nil
		}
		return best[0], s.brokenFor(best[0].path, tests || isTest(best[0].file))
	}
	return nil, fmt.Errorf("%q is ambiguous; use one of these names:%s", query, describe(best))
}

// fit ranks a match, with 0 for none. A full name is best. Then the workspace comes before its
// dependencies, and within each, a whole name before that of a method or field alone.
func fit(s *symbol, query string) int {
	var rank int
	switch name := s.name(); {
	case name == query:
		return 5
	case s.local == query, s.pkgName+"."+s.local == query, strings.HasSuffix(name, "/"+query):
		rank = 2
	case strings.HasSuffix(s.local, "."+query):
		rank = 1
	default:
		return 0
	}
	if s.file != "" {
		rank += 2
	}
	return rank
}

// unknown suggests symbols of the same last name, in any case, or else those that contain it.
func (s *snapshot) unknown(query string) error {
	last := func(name string) string { return strings.ToLower(name[strings.LastIndexByte(name, '.')+1:]) }
	var same, containing []*symbol
	for _, candidate := range s.symbols {
		if last(candidate.local) == last(query) {
			same = append(same, candidate)
		} else if candidate.file != "" && strings.Contains(last(candidate.local), last(query)) {
			containing = append(containing, candidate)
		}
	}
	problem := fmt.Sprintf("the workspace neither declares nor uses %q", query)
	for _, similar := range [][]*symbol{same, containing} {
		if len(similar) > 0 {
			return fmt.Errorf("%s; these names are similar:%s", problem, describe(similar))
		}
	}
	return fmt.Errorf("%s; list a package's symbols to see their names", problem)
}

// describe lists the most used symbols first, since a long list is cut.
func describe(symbols []*symbol) string {
	slices.SortFunc(symbols, func(a, b *symbol) int { return cmp.Or(cmp.Compare(len(b.uses), len(a.uses)), byName(a, b)) })
	var items []string
	for _, s := range symbols {
		items = append(items, fmt.Sprintf("%s (%s)", s.name(), s.kind))
	}
	return list(items, mostItems)
}
