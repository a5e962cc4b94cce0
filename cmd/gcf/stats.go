package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"math"
	"os"
	"slices"
)

var statsCommand = command{
	name:    "stats",
	summary: "show what GCF would save on JSON files, and with which option",
	details: `Stats compares compact JSON with the same value in each of the four layouts of GCF,
and says which to use. A file may be JSON or GCF. It counts tokens offline, with the o200k_base
vocabulary. "sent" is what "gcf proxy" would send, with the same layout, for the file as a tool's result.`,
	examples: []string{
		"gcf stats responses/*.json",
		"gcf stats -json events.jsonl | jq .total.tokens.savedPercent",
	},
	operands: anyFiles,
	setup: func(flags *flag.FlagSet) action {
		e := encoderFlags(flags)
		asJSON := flags.Bool("json", false, "print JSON, not a table")
		return func(files []string) error {
			s := &statistics{Tokenizer: tokenizerName, Files: []measurement{}}
			failed := eachFile(files, func(file string) error { return s.count(file, *e) })
			if !*asJSON {
				return cmp.Or(stdout.write(s.table()), failed)
			}
			out := json.NewEncoder(os.Stdout)
			out.SetEscapeHTML(false)
			out.SetIndent("", "  ")
			return cmp.Or(out.Encode(s), failed)
		}
	},
}

type statistics struct {
	Tokenizer string        `json:"tokenizer"`
	Files     []measurement `json:"files"`
	Total     measurement   `json:"total"`
}

type measurement struct {
	File string `json:"file,omitempty"`
	// cost is that of the file if it is GCF, and otherwise of what encode writes with the same flags.
	cost
	Canonical  cost `json:"canonical"`
	Compact    cost `json:"compact"`
	Dense      cost `json:"dense"`
	References cost `json:"references"`
	// Sent is what Convert and the proxy make of the file's text, which may be JSON or that text.
	Sent          cost   `json:"sent"`
	Cheapest      string `json:"cheapest,omitempty"`
	isGCF, passes bool
}

// cost compares one payload with its JSON.
type cost struct {
	Bytes  comparison `json:"bytes"`
	Tokens comparison `json:"tokens"`
}

type comparison struct {
	JSON         int     `json:"json"`
	GCF          int     `json:"gcf"`
	SavedPercent float64 `json:"savedPercent"`
	GCFIsLarger  bool    `json:"gcfIsLarger"`
}

func compare(json, gcf int) comparison {
	// Rounding to an integer first avoids a negative zero.
	tenths := int(math.Round(1000 * float64(json-gcf) / float64(json)))
	return comparison{json, gcf, float64(tenths) / 10, gcf > json}
}

func (c comparison) plus(d comparison) comparison { return compare(c.JSON+d.JSON, c.GCF+d.GCF) }

func (c cost) plus(d cost) cost { return cost{c.Bytes.plus(d.Bytes), c.Tokens.plus(d.Tokens)} }

func (s *statistics) count(file string, e encoder) error {
	m, err := measure(file, e)
	if err != nil {
		return err
	}
	m.Cheapest = m.cheapest()
	s.Files = append(s.Files, m)
	t := &s.Total
	t.cost, t.Sent, t.Canonical = t.plus(m.cost), t.Sent.plus(m.Sent), t.Canonical.plus(m.Canonical)
	t.Compact, t.Dense, t.References = t.Compact.plus(m.Compact), t.Dense.plus(m.Dense), t.References.plus(m.References)
	t.Cheapest = t.cheapest()
	return nil
}

// cheapest returns the format with the fewest tokens, and of equals the default, or the one that asks least of a reader.
func (m measurement) cheapest() string {
	formats := []string{"json", "compact", "canonical", "dense", "references"}
	tokens := []int{m.Tokens.JSON, m.Compact.Tokens.GCF, m.Canonical.Tokens.GCF, m.Dense.Tokens.GCF, m.References.Tokens.GCF}
	return formats[slices.Index(tokens, slices.Min(tokens))]
}
