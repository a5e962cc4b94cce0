package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

var decodeCommand = command{
	name:    "decode",
	summary: "convert GCF to JSON",
	details: `Decode converts GCF of either profile to JSON. It is strict, and writes nothing unless the
whole input is valid. With -salvage it writes the complete part of a payload that is truncated,
and still exits with status 1. So it does for a page that a budget has cut, without -allow-cut.`,
	examples: []string{
		"gcf decode -pretty orders.gcf",
		"gcf decode -lenient reply.md -o reply.json",
		"head -c 4000 orders.gcf | gcf decode -salvage",
	},
	operands: oneFile,
	setup: func(flags *flag.FlagSet) action {
		d, out := decoderFlags(flags), outputFlag(flags)
		flags.BoolVar(&d.pretty, "pretty", false, "indent the JSON")
		flags.BoolVar(&d.salvage, "salvage", false, "write the complete rows, symbols and edges of a payload that is truncated")
		return func(files []string) error {
			return out.convert(files[0], d.decode)
		}
	},
}

type decoder struct {
	limits                                   *limits
	complete, allowCut, lenient, wrongCounts bool
	salvage, pretty                          bool // only decode has their flags
	repairs                                  []gcf.Repair
}

// decoderFlags declares the flags that decode and validate share.
func decoderFlags(flags *flag.FlagSet) *decoder {
	d := &decoder{limits: limitFlags(flags)}
	flags.BoolVar(&d.complete, "require-complete", false, "refuse a payload without its last line feed, a stream without its trailer, or one that a budget has cut")
	flags.BoolVar(&d.allowCut, "allow-cut", false, "accept a page that a budget has cut")
	flags.BoolVar(&d.lenient, "lenient", false, "accept GCF as models and editors write it, and list each repair on standard error")
	flags.BoolVar(&d.wrongCounts, "allow-wrong-counts", false, "the same as -lenient, and read the rows that are there where a count says otherwise")
	return d
}

func (d *decoder) options() []gcf.Option {
	return append(d.limits.options(), gcf.ListRepairs(&d.repairs),
		when(d.complete, gcf.RequireComplete()), when(d.allowCut, gcf.AllowCut()), when(d.salvage, gcf.Salvage()),
		when(d.lenient, gcf.Lenient()), when(d.wrongCounts, gcf.AllowWrongCounts()))
}

// decode returns both JSON and an error if the former is a part of the value.
func (d *decoder) decode(file string) ([]byte, error) {
	payload, err := readText(file, d.limits.input)
	if err != nil {
		return nil, err
	}
	value, err := gcf.ToJSON(payload, d.options()...)
	d.reportRepairs(file)
	switch failure := failureOf(err); {
	case err == nil, failure.Option == "gcf.AllowCut":
	case !failure.Truncated:
		return nil, explainGCF(err, payload)
	case !d.salvage:
		advise(failure, "if the input is truncated, -salvage keeps its complete part")
	case len(value) > 0:
		advise(failure, "the output holds only what is complete")
	}
	if len(value) == 0 {
		return nil, err
	}
	if !d.pretty {
		return append(value, '\n'), err
	}
	var indented bytes.Buffer
	if err := json.Indent(&indented, value, "", "  "); err != nil {
		return nil, fmt.Errorf("cannot indent the JSON, so drop -pretty: %w", err)
	}
	if indented.Len() > d.limits.output {
		return nil, tooLarge("the indented JSON would be", d.limits.output, "gcf.MaxOutputSize")
	}
	return append(indented.Bytes(), '\n'), err
}

// reportRepairs lists what the latest call has accepted under -lenient.
func (d *decoder) reportRepairs(file string) {
	for _, r := range d.repairs {
		fmt.Fprintf(os.Stderr, "%s:%d: repaired: %s\n", displayName(file), r.Line, r.Problem)
	}
}

// explainGCF names the cause if the file is in the other format.
func explainGCF(err error, payload []byte) error {
	if failureOf(err).Code == gcf.CodeMissingHeader && recordLen(payload) > 0 {
		return errors.New(`this is JSON, not GCF; "gcf encode" converts it`)
	}
	return err
}
