package graphwire

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/lenient"
	"github.com/gcfgen/gcfgen/runtime/internal/text/textio"
)

// outcome is all that a caller can see of a parse. The items count after an error too, since
// salvaging keeps them.
type outcome struct {
	symbols []Symbol
	edges   []Edge
	ids     []uint32
	err     *fault.Error
}

// parsed reads a body with the usual loops, or with the Scanner alone. A DEL in a header field that
// nothing reads is what turns the loops off, and it moves no offset.
func parsed(t *testing.T, body string, c *config.Config, usual bool) outcome {
	t.Helper()
	text := "GCF profile=graph x=\x7f\n" + body
	if usual {
		text = "GCF profile=graph x=y\n" + body
	}
	var in textio.Text
	if err := in.Open([]byte(text), c); err != nil {
		t.Fatalf("%v in %q", err, text)
	}
	g := New(c)
	defer Release(g)
	err := Parse(g, &in, nil)
	// Resize relies on this.
	if slices.ContainsFunc(g.Symbols[len(g.Symbols):cap(g.Symbols)], func(s Symbol) bool { return s != Symbol{} }) {
		t.Fatalf("a symbol is left beyond the end after %q", text)
	}
	return outcome{slices.Clone(g.Symbols), slices.Clone(g.Edges), slices.Clone(g.ids), err}
}

// agreed compares the two ways to read a body, and returns the code of their error, or "".
func agreed(t *testing.T, body string, c *config.Config) string {
	t.Helper()
	got, want := parsed(t, body, c, true), parsed(t, body, c, false)
	if !slices.Equal(got.symbols, want.symbols) || !slices.Equal(got.edges, want.edges) || !slices.Equal(got.ids, want.ids) ||
		!reflect.DeepEqual(got.err, want.err) {
		t.Fatalf("for %q\nthe usual loops give %v, %v\nand the Scanner %v, %v", body, got, got.err, want, want.err)
	}
	if got.err == nil {
		return ""
	}
	return got.err.Code
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

// randomBody returns valid lines.
func randomBody(r *rand.Rand) string {
	b := []byte("## targets\n")
	n := pick(r, 1, 2, 3, 12, 13, 101)
	for id := range n {
		if r.IntN(50) == 0 {
			b = appendGroup(b, r.IntN(5))
		}
		name := strings.Repeat(pick(r, "n", "é", "<", "@"), r.IntN(12)) + fmt.Sprint(id)
		b = fmt.Appendf(b, "@%d %s %s %.2f %s\n", id, pick(r, "fn", "function", "t", "#"), name, r.Float64()*10.1, pick(r, "p", "ast_inferred"))
	}
	b = append(b, "## edges\n"...)
	for range r.IntN(8) {
		b = fmt.Appendf(b, "@%d<@%d %s\n", r.IntN(n), r.IntN(n), pick(r, "c", "calls", "a<b", "calls added", "calls unchanged"))
	}
	return string(b)
}

var splinters = []string{"", " ", "  ", "\n", "\r", "\t", "\x00", "\x1f", "\u00a0", "@", "<", "#", "0", "1", "9", ".", "/", ":", "-", "x"}

func damaged(r *rand.Rand, body string) string {
	// Half of the damage goes to the end, where the edges are.
	at := len(body) - 1 - r.IntN(min(len(body), pick(r, 60, len(body))))
	if r.IntN(8) == 0 {
		return strings.ToValidUTF8(body[:at+1], "?")
	}
	return strings.ToValidUTF8(body[:at]+pick(r, splinters...)+body[at+r.IntN(2):], "?")
}

func TestUsualLinesAgreeWithTheScanner(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	loose, small := *config.Default, *config.Default
	loose.Lenient, small.MaxOutput = lenient.Reading{}, 40
	seen := map[string]bool{}
	for range 300 {
		body := randomBody(r)
		if code := agreed(t, body, config.Default); code != "" {
			t.Fatalf("%s for the valid %q", code, body)
		}
		seen[agreed(t, body, &small)] = true
		for range 10 {
			body := damaged(r, body)
			seen[agreed(t, body, config.Default)] = true
			seen[agreed(t, damaged(r, body), config.Default)] = true
		}
		agreed(t, damaged(r, body), &loose)
	}
	for _, code := range []string{
		"", fault.InvalidNodeLine, fault.InvalidSymbolID, fault.InvalidScore, fault.InvalidEdgeSyntax,
		fault.UnknownEdgeReference, fault.MalformedLine, fault.InvalidIndent, fault.LimitExceeded,
	} {
		if !seen[code] {
			t.Errorf("no payload ended in %q", code)
		}
	}
}

func TestUsualLinesAgreeOnEverySingleChange(t *testing.T) {
	const body = "## targets\n@0 f a 0.50 p\n@1 f b 1.09 q\n## edges\n@1<@0 c\n@0<@1 d\n"
	for at := range len(body) {
		agreed(t, body[:at], config.Default)
		for _, s := range splinters {
			agreed(t, body[:at]+s+body[at:], config.Default)
			agreed(t, body[:at]+s+body[at+1:], config.Default)
		}
	}
}

func TestRepeatedNames(t *testing.T) {
	places := []int{0, 1, 12, 19}
	for i, first := range places {
		for _, second := range places[i+1:] {
			for _, c := range []struct {
				kind, want string
				end        int
			}{{"function", fault.DuplicateSymbol, 2}, {"type", fault.AmbiguousEdge, second}, {"type", "", 2}} {
				g := New(config.Default)
				body := []byte("## targets\n")
				for id := range 20 {
					s := Symbol{Name: fmt.Sprint("n", id), Kind: "fn", Provenance: "p"}
					if id == second {
						s.Name, s.Kind = fmt.Sprint("n", first), c.kind
					}
					g.Symbols, body = append(g.Symbols, s), append(AppendSymbol(body, id, &s), '\n')
				}
				g.Edges = append(g.Edges, Edge{Source: "n3", Target: g.Symbols[c.end].Name, Type: "calls"})
				read, written := agreed(t, fmt.Sprintf("%s## edges\n@%d<@3 calls\n", body, c.end), config.Default), ""
				if _, err := Append(nil, g); err != nil {
					written = err.Code
				}
				Release(g)
				if read != c.want || written != c.want {
					t.Errorf("%s at %d repeats %d: reading gives %q and writing %q, want %q", c.kind, second, first, read, written, c.want)
				}
			}
		}
	}
}
