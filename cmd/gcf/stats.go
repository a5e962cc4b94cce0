package main

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"sync"

	"github.com/tiktoken-go/tokenizer/codec"
)

var statsCommand = command{
	name:    "stats",
	summary: "show what GCF would save on JSON files",
	details: `Stats compares what encode would write with the same value as compact JSON, in bytes and in
tokens. It counts tokens offline, with the o200k_base vocabulary.`,
	examples: []string{
		"gcf stats responses/*.json",
		"gcf stats -json events.jsonl | jq .total.tokens.savedPercent",
	},
	several: true,
	setup: func(flags *flag.FlagSet) action {
		e := encoderFlags(flags)
		asJSON := flags.Bool("json", false, "print JSON, not a table")
		return func(files []string) error {
			o200k := codec.NewO200kBase()
			s := statistics{Tokenizer: o200k.GetName(), Files: []measurement{}}
			failed := eachFile(files, func(file string) error {
				m, err := measure(file, e, o200k)
				if err == nil {
					s.add(m)
				}
				return err
			})
			if !*asJSON {
				return cmp.Or(stdout.write(s.table()), failed)
			}
			data, err := s.json()
			if err != nil {
				return err
			}
			return cmp.Or(stdout.write(data), failed)
		}
	},
}

type statistics struct {
	Tokenizer string        `json:"tokenizer"`
	Files     []measurement `json:"files"`
	Total     measurement   `json:"total"`
}

type measurement struct {
	File   string     `json:"file,omitempty"`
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

func (s *statistics) add(m measurement) {
	s.Files = append(s.Files, m)
	s.Total = measurement{Bytes: s.Total.Bytes.plus(m.Bytes), Tokens: s.Total.Tokens.plus(m.Tokens)}
}

func measure(file string, e *encoder, tokenizer *codec.Codec) (measurement, error) {
	value, payload, err := e.encode(file)
	if err != nil {
		return measurement{}, err
	}
	compact := compactJSON(value)
	var (
		counting   sync.WaitGroup
		jsonTokens int
		jsonErr    error
	)
	counting.Go(func() { jsonTokens, jsonErr = tokenizer.Count(string(compact)) })
	gcfTokens, err := tokenizer.Count(string(payload))
	counting.Wait()
	if err := cmp.Or(jsonErr, err); err != nil {
		return measurement{}, fmt.Errorf("counting tokens: %w", err)
	}
	return measurement{displayName(file), compare(len(compact), len(payload)), compare(jsonTokens, gcfTokens)}, nil
}
