package interop

import (
	"bytes"
	"testing"

	"github.com/gcfgen/gcfgen/internal/tests/testenv/jsontest"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

var generic = format{
	name:       "generic",
	values:     10_000,
	generate:   genericTrial,
	exemptions: genericExemptions,
	layouts: map[string]string{
		"root scalar":              `\A.*\n=`,
		"empty root":               `\A.*\n\z`,
		"section":                  `^## \w+\n  \w+=`,
		"inline array":             `^ *\w+\[\d\]: `,
		"empty array":              `^ *## \w+ \[0\]$`,
		"root table":               `^## \[\d\]\{`,
		"named table":              `^ *## \w+ \[\d\]\{`,
		"absent cell":              `\|~$`,
		"keyed table":              `^ *## (\w+ )?\[\d:\]\{key,`,
		"renamed key column":       `:\]\{_key,`,
		"attached keyed table":     `^ *\.\w+ \[\d:\]\{`,
		"keyed table as an item":   `^ *@\d \[\d:\]\{`,
		"flattened column":         `\]\{.*"\w+>\w+"`,
		"twice flattened column":   `\]\{.*"\w+>\w+>\w+"`,
		"attached object":          `^ *\.\w+ \{\}$`,
		"attached inline array":    `^ *\.\w+ \[\d\]: `,
		"attached table":           `^ *\.\w+ \[\d\]\{`,
		"attached expanded array":  `^ *\.\w+ \[\d\]\n +@0 `,
		"nested attachment":        `^ {4,}\.\w+ `,
		"loose scalar":             `^ *\."\w+>\w+" =`,
		"two loose fields":         `^ *\."[\w>]*>\w*" =.*\n *\."[\w>]*>\w*" `,
		"loose after attachment":   `^ *\.\w+ \[\d\]: .*\n *\."\w+>\w+" `,
		"inline schema":            `[ |]\^\{\w+,\w+,\w+`,
		"shared schema":            `^ *\.\w+ \[\d\]\n +[^@ ]`,
		"scalar item":              `^ *@\d =`,
		"object item":              `^ *@\d \{\}$`,
		"array item":               `^ *@\d \[\d\]: `,
		"table item":               `^ *@\d \[\d\]\{`,
		"quoted key":               `^ *"[^"]+"=`,
		"empty key":                `^ *""=`,
		"quoted token":             `="(true|false|-|~|\^)"$`,
		"quoted number":            `="-?\d+"$`,
		"quoted for its brackets":  `="a*\[[a.]*\] *:[a.]*"$`,
		"bare brackets and colon":  `=[^"\n]*\[[^"\n]*\][^"\n]*:[^"\n]*$`,
		"control escape":           `\\u00[01]`,
		"wide space":               `[\x{a0}\x{2028}\x{3000}]`,
		"astral character":         `😀`,
		"largest exact integer":    `9007199254740991`,
		"smallest plain decimal":   `0\.000001\b`,
		"smallest large exponent":  `\b1e\+21`,
		"largest small exponent":   `\b1e-7`,
		"smallest positive number": `\b5e-324`,
	},
}

type genericInput struct {
	JSON      string `json:"json"`
	NoFlatten bool   `json:"noFlatten"`
	value     any
}

func (in genericInput) String() string { return in.JSON }

func genericTrial(t *testing.T, r random) *trial {
	value := r.mould(pick(r, 1, 2, 2, 2, 3, 3))()
	if r.oneIn(100) {
		value = r.corner()
	}
	in := genericInput{string(appendJSON(nil, value)), r.oneIn(6), value}
	if in.NoFlatten {
		return fromJSON(t, in, gcf.NoFlatten())
	}
	return fromJSON(t, in)
}

func fromJSON(t *testing.T, in genericInput, opts ...gcf.Option) *trial {
	text := []byte(in.JSON)
	ours, err := gcf.FromJSON(text, append([]gcf.Option{gcf.Canonical(), gcf.Spec35()}, opts...)...)
	must(t, err)
	return &trial{
		Input: in,
		Ours:  []string{string(ours)},
		read: func(payloads []string) error {
			got, err := gcf.ToJSON([]byte(payloads[0]))
			if err != nil || bytes.Equal(got, text) {
				return err
			}
			return jsontest.Equal(got, text)
		},
	}
}
