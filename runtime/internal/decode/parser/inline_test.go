package parser

import (
	"math/rand/v2"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

var inlineSamples = []string{
	`[{a=1 bb=x},{a=2 bb=[]},{a=3},{a=- bb=null c={}},{bb=true a="q\"|"},{"a b"=1},{"k\"":[1,"2"],"a":null}]`,
	`{a={a={a={a={a={a={a={a={a={b=1 a=[[é_long+word\\!,-1,-]]} b=2}}}}}}} b={a=1}}}`,
}

// checkInline holds a parser that expects the keys of earlier values to one that has seen none, and reports whether the value is valid.
func checkInline(t *testing.T, used *Parser, text string) bool {
	t.Helper()
	c := *config.Default
	c.MaxDepth = 12
	payload := header.DenseLine + "=" + text + "\n"
	got, ok := payloadOutcome(used, &c, payload)
	if len(used.stack)+len(used.keys) > 0 {
		t.Fatalf("%q leaves values or keys on the stack", text)
	}
	if want, _ := payloadOutcome(new(Parser), &c, payload); got != want {
		t.Fatalf("%q:\n got %s\nwant %s", text, got, want)
	}
	return ok
}

func TestExpectedKeysChangeNothing(t *testing.T) {
	rng, p, valid := rand.New(rand.NewPCG(5, 6)), new(Parser), 0
	damage := []string{"", " ", ",", "|", "\n", "\t", `"`, `\`, "^", "~", "=", ":", "{", "}", "[", "]", "a", "a=1 ", "{a b=1},", "[[[]]],"}
	for range 8000 {
		text := inlineSamples[rng.IntN(len(inlineSamples))]
		for range rng.IntN(3) {
			at := rng.IntN(len(text) - 1)
			text = text[:at] + damage[rng.IntN(len(damage))] + text[at+rng.IntN(2):]
		}
		if checkInline(t, p, text) {
			valid++
		}
	}
	if valid < 3000 {
		t.Errorf("only %d values were valid", valid)
	}
}

func FuzzInline(f *testing.F) {
	for _, text := range inlineSamples {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		used := new(Parser)
		for _, earlier := range append(inlineSamples, text) {
			checkInline(t, used, earlier)
		}
		checkInline(t, used, text)
	})
}
