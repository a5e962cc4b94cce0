package main

import (
	"bytes"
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
	setup: func(flags *flag.FlagSet) action {
		d, out := decoderFlags(flags), outputFlag(flags)
		flags.BoolVar(&d.pretty, "pretty", false, "indent the JSON")
		flags.BoolVar(&d.salvage, "salvage", false, "write the complete rows, symbols and edges of a payload that is truncated")
		return func(files []string) error {
			if err := out.checkApart(files[0]); err != nil {
				return err
			}
			value, err := d.decode(files[0])
			if err != nil {
				err = report(files[0], err)
			}
			if len(value) == 0 {
				return err
			}
			if failed := out.write(append(value, '\n')); failed != nil {
				return failed
			}
			return err
		}
	},
}

type decoder struct {
	limits                             *limits
	complete, lenient, salvage, pretty bool
	wrongCounts, allowCut              bool
}

// decoderFlags declares the flags that decode and validate share.
func decoderFlags(flags *flag.FlagSet) *decoder {
	d := &decoder{limits: limitFlags(flags)}
	flags.BoolVar(&d.complete, "require-complete", false, "refuse a payload without its last line feed, a stream without its trailer, or one that a budget has cut")
	flags.BoolVar(&d.lenient, "lenient", false, "accept GCF as models and editors write it, and list each repair on standard error")
	flags.BoolVar(&d.wrongCounts, "allow-wrong-counts", false, "the same as -lenient, and read the rows that are there where a count says otherwise")
	flags.BoolVar(&d.allowCut, "allow-cut", false, "accept a page that a budget has cut")
	return d
}

func (d *decoder) options() []gcf.Option {
	opts := d.limits.options()
	if d.complete {
		opts = append(opts, gcf.RequireComplete())
	}
	if d.lenient {
		opts = append(opts, gcf.Lenient())
	}
	if d.wrongCounts {
		opts = append(opts, gcf.AllowWrongCounts())
	}
	if d.allowCut {
		opts = append(opts, gcf.AllowCut())
	}
	if d.salvage {
		opts = append(opts, gcf.Salvage())
	}
	return opts
}

// read returns the text of a payload. GCF is UTF-8 with line feeds, so any other is a repair.
func (d *decoder) read(file string) ([]byte, error) {
	t, err := readText(file, d.limits.input)
	switch {
	case err != nil:
		return nil, err
	case len(t.changes) > 0 && !d.lenient && !d.wrongCounts:
		return nil, &problem{position: position{1, 1}, message: t.changes[0] + "; " + lenientAdvice}
	case t.cut != nil && !d.salvage:
		return nil, t.cut
	}
	for _, change := range t.changes {
		reportRepair(file, gcf.Repair{Line: 1, Problem: change})
	}
	return t.data, nil
}

// decode returns both JSON and an error if the former is a part of the value.
func (d *decoder) decode(file string) ([]byte, error) {
	payload, err := d.read(file)
	if err != nil {
		return nil, err
	}
	var repairs []gcf.Repair
	value, err := gcf.ToJSON(payload, append(d.options(), gcf.ListRepairs(&repairs))...)
	for _, r := range repairs {
		reportRepair(file, r)
	}
	if err != nil {
		p := explainGCF(err, payload)
		switch failure, _ := errors.AsType[*gcf.Error](err); {
		case !failure.Truncated:
			return nil, p
		case failure.Option == "gcf.AllowCut":
		case !d.salvage:
			p.message += "; if the input is truncated, -salvage keeps its complete part"
			return nil, p
		case len(value) > 0:
			p.message += "; the output holds only what is complete"
		}
		err = p
	}
	if d.pretty && len(value) > 0 {
		var failed error
		value, failed = indent(value, d.limits.output)
		if failed != nil {
			return nil, failed
		}
	}
	return value, err
}

func reportRepair(file string, r gcf.Repair) {
	fmt.Fprintf(os.Stderr, "%s:%d: repaired: %s\n", displayName(file), r.Line, r.Problem)
}

// explainGCF names the cause if the file is in the other format.
func explainGCF(err error, payload []byte) *problem {
	p := problemOf(err)
	if p.code != gcf.CodeMissingHeader {
		return p
	}
	if _, isJSON := recordLen(bytes.TrimLeft(payload, string(byteOrderMark))); isJSON {
		p.message = `this is JSON, not GCF; "gcf encode" converts it`
	}
	return p
}
