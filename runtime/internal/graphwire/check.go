package graphwire

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// The fields of a graph's lines have no quoting, so they cannot be empty or hold anything that
// some reader takes for a separator.

func separates(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) || r == '\uFEFF' }

// isWord reports whether s can be a field as it is.
func isWord(s string) bool {
	for i := range len(s) {
		if s[i] < '!' || s[i] > '~' {
			return scalar.ValidUTF8(s) && !strings.ContainsFunc(s, separates)
		}
	}
	return s != ""
}

// separatorsAreASCII reports whether valid UTF-8 has nothing that separates, apart from ASCII's spaces
// and the controls below them.
func separatorsAreASCII(text string) bool {
	return strings.IndexByte(text, 0x7F) < 0 && !scalar.HasWideSpace(text)
}

// checkWord makes *s valid UTF-8, and refuses it if it still cannot be a field.
func checkWord(what string, s *string) *fault.Error {
	if isWord(*s) {
		return nil
	}
	*s = scalar.ToValid(*s)
	if isWord(*s) {
		return nil
	}
	return fault.New(fault.UnsupportedValue, "the %s %s is empty or holds whitespace or a control character, which the graph profile cannot write; replace it, with _ for example", what, fault.Excerpt(*s))
}

func checkCount(what string, n int) *fault.Error {
	if n < 0 {
		return fault.New(fault.UnsupportedValue, "the %s %d is negative", what, n)
	}
	return nil
}

func checkHeader(g *Graph) *fault.Error {
	inRole := func(role tag.Role, err *fault.Error) *fault.Error {
		if err == nil {
			return nil
		}
		return fault.InField(err, string(role))
	}
	return cmp.Or(g.err,
		inRole(tag.Tool, checkOptional("tool", &g.Tool)), inRole(tag.PackRoot, checkOptional("pack root", &g.PackRoot)),
		inRole(tag.Budget, checkCount("budget", g.Budget)), inRole(tag.Tokens, checkCount("token count", g.Tokens)))
}

func checkOptional(what string, s *string) *fault.Error {
	if *s == "" {
		return nil
	}
	return checkWord(what, s)
}

func checkSymbol(s *Symbol) *fault.Error {
	if err := checkWord("name", &s.Name); err != nil {
		return err
	}
	err := cmp.Or(checkWord("kind", &s.Kind), checkWord("provenance", &s.Provenance), checkCount("distance", s.Distance))
	if err == nil && scalar.CheckFloat(s.Score) != nil {
		err = fault.New(fault.UnsupportedValue, "the score is %v; give it a finite one", s.Score)
	}
	if err != nil {
		return fault.Detach(err, "symbol "+fault.Excerpt(s.Name))
	}
	return nil
}

// checkEdge leaves the ends to be judged by whether they name symbols.
func checkEdge(e *Edge) *fault.Error {
	e.Source, e.Target = scalar.ToValid(e.Source), scalar.ToValid(e.Target)
	return cmp.Or(checkWord("edge type", &e.Type), checkOptional("status", &e.Status))
}

func inSymbol(err *fault.Error, i int) *fault.Error {
	return fault.InField(fault.InElement(err, i), "symbols")
}

func inEdge(err *fault.Error, i int) *fault.Error {
	return fault.InField(fault.InElement(err, i), "edges")
}

// check goes through every field of g.
func check(g *Graph) *fault.Error {
	if err := checkHeader(g); err != nil {
		return err
	}
	for i := range g.Symbols {
		if err := checkSymbol(&g.Symbols[i]); err != nil {
			return inSymbol(err, i)
		}
	}
	for i := range g.Edges {
		if err := checkEdge(&g.Edges[i]); err != nil {
			return inEdge(err, i)
		}
	}
	return nil
}
