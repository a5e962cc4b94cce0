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
vocabulary. With -mcp it shows what "gcf proxy" would send for each file as a tool's result.`,
	examples: []string{
		"gcf stats responses/*.json",
		"gcf stats -mcp results/*.json",
		"gcf stats -json events.jsonl | jq .total.tokens.savedPercent",
	},
	operands: anyFiles,
	setup: func(flags *flag.FlagSet) action {
		e := encoderFlags(flags)
		asJSON := flags.Bool("json", false, "print JSON, not a table")
		asResults := flags.Bool("mcp", false, "count each file as it is, and as the proxy and Convert would send it")
		return func(files []string) error {
			var s survey = &statistics{Tokenizer: tokenizerName, Files: []measurement{}}
			if *asResults {
				if err := checkForecastFlags(flags); err != nil {
					return err
				}
				s = &forecast{Tokenizer: tokenizerName, Files: []conversion{}}
			}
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

// A survey counts files one by one, and is printed as a table or as JSON.
type survey interface {
	count(file string, e encoder) error
	table() []byte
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
	Canonical  cost   `json:"canonical"`
	Compact    cost   `json:"compact"`
	Dense      cost   `json:"dense"`
	References cost   `json:"references"`
	Cheapest   string `json:"cheapest,omitempty"`
	isGCF      bool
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
	t.cost, t.Canonical = t.plus(m.cost), t.Canonical.plus(m.Canonical)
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
