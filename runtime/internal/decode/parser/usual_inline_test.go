package parser

import (
	"math/rand/v2"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/textio"
)

// checkUsualInline holds usualInline to inlineReader, and reports whether the value was usual.
func checkUsualInline(t *testing.T, p *Parser, text string) bool {
	t.Helper()
	c := *config.Default
	c.MaxDepth = 12
	var in textio.Text
	if text == "" || !isOpener(text[0]) || in.Open([]byte(header.DenseLine+text+"\n"), &c) != nil {
		return false
	}
	p.Clear()
	p.begin(&in, &c)
	got, end := p.usualInline(p.pos, 0)
	if len(p.stack)+len(p.keys) > 0 {
		t.Fatalf("%q leaves values or keys on the stack", text)
	}
	if end == none {
		return false
	}
	r := inlineReader{p: p, at: p.pos, end: p.end, words: true}
	want := r.container(0, false)
	if r.err != nil || r.at != end || spell(p, got) != spell(p, want) {
		t.Fatalf("%q:\n got %s up to %d\nwant %s up to %d (%v)", text, spell(p, got), end, spell(p, want), r.at, r.err)
	}
	return true
}

var inlineSamples = []string{
	`[{a=1 bb=x},{a=2 bb=[]},{a=3},{a=- bb=null c={}},{bb=true a="q\"|"},{"a b"=1},{"k\"":[1,"2"],"a":null}]`,
	`{a={a={a={a={a={a={a={a={a={b=1 a=[[é_long+word\\!,-1,-]]} b=2}}}}}}} b={a=1}}}`,
}

func TestUsualInline(t *testing.T) {
	rng, p, usual := rand.New(rand.NewPCG(5, 6)), new(Parser), 0
	damage := []string{"", " ", ",", "|", "\n", "\t", `"`, `\`, "^", "~", "=", ":", "{", "}", "[", "]", "a", "a=1 ", "{a b=1},", "[[[]]],"}
	for range 20_000 {
		text := inlineSamples[rng.IntN(len(inlineSamples))]
		for range rng.IntN(3) {
			at := rng.IntN(len(text) - 1)
			text = text[:at] + damage[rng.IntN(len(damage))] + text[at+rng.IntN(2):]
		}
		if checkUsualInline(t, p, text) {
			usual++
		}
	}
	if usual < 7000 {
		t.Errorf("only %d values were usual", usual)
	}
}

func FuzzUsualInline(f *testing.F) {
	for _, text := range inlineSamples {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) { checkUsualInline(t, new(Parser), text) })
}
