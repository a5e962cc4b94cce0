package main

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strconv"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

var encodeCommand = command{
	name:    "encode",
	summary: "convert JSON or JSON Lines to GCF",
	details: `Encode converts JSON to GCF. Several values, each starting on a new line, are JSON Lines and
become one array. The file may be UTF-8, or UTF-16 with a byte order mark.`,
	examples: []string{
		"gcf encode orders.json -o orders.gcf",
		"gcf encode -dense issues.json",
		"gcf encode -fields number,title,user.login -budget 2000 issues.json",
		"jq -c '.items[]' orders.json | gcf encode -lines",
		"gcf encode -profile graph callers.json",
	},
	operands: oneFile,
	setup: func(flags *flag.FlagSet) action {
		e, out := encoderFlags(flags), outputFlag(flags)
		e.reduction.declare(flags)
		flags.Func("offset", "start the largest list at this `row`, counted from 0", atLeast(&e.reduction.offset, 0))
		return func(files []string) error {
			if e.profile == "graph" && e.reduction.genericOnly() {
				return usageError{errors.New("a graph has fixed fields and no offset; drop -fields, -without, -drop-empty and -offset")}
			}
			return out.convert(files[0], func(file string) (payload []byte, _ error) {
				doc, err := readDocument(file, e.lines, e.limits.input)
				if err == nil {
					_, payload, err = e.encode(doc)
				}
				return payload, err
			})
		}
	},
}

// encoder holds the flags that encode and stats share.
type encoder struct {
	limits        *limits
	profile, spec string
	noFlatten     bool
	layout        gcf.Option // nil for the default
	lines         *bool      // nil if the flag is not given
	reduction     reduction  // only encode has its flags
}

func encoderFlags(flags *flag.FlagSet) *encoder {
	e := &encoder{limits: limitFlags(flags)}
	flags.Func("profile", "the `profile` to write: generic (default), or graph for the JSON that decode prints for one", either(&e.profile, "generic", "graph"))
	flags.BoolVar(&e.noFlatten, "no-flatten", false, `write nested objects below their row, not as "a>b" columns`)
	layoutFlags(flags, &e.layout, &e.spec, "compact")
	flags.BoolFunc("lines", "read JSON Lines, so that even one record makes an array (default for .jsonl and .ndjson)", func(value string) error {
		lines, err := strconv.ParseBool(value)
		e.lines = &lines
		return err
	})
	return e
}

// layoutFlags declares -spec, and a flag for each layout, of which the last one given holds.
func layoutFlags(flags *flag.FlagSet, to *gcf.Option, spec *string, usual string) {
	flags.Func("spec", "the `version` of GCF to write: 3.6 (default), or 3.5 for older readers", either(spec, "3.5", "3.6"))
	declare := func(name string, layout gcf.Option, usage string) {
		flags.BoolFunc(name, usage+when(name == usual, " (default)"), func(value string) error {
			on, err := strconv.ParseBool(value)
			if on {
				*to = layout
			}
			return err
		})
	}
	declare("canonical", gcf.Canonical(), "write the exact layout of the specification")
	declare("compact", gcf.Compact(), "write the GCF that costs the fewest tokens, which any decoder of GCF 3.6 reads")
	declare("dense", gcf.Dense(), "write nested values inline, in gcfgen's own profile, which other decoders refuse")
	declare("refs", gcf.References(), "as -dense, and write each repeated value once")
}

func either(to *string, a, b string) func(string) error {
	return func(value string) error {
		*to = value
		if value != a && value != b {
			return fmt.Errorf("want %s or %s", a, b)
		}
		return nil
	}
}

// encode returns a document's value as JSON, and in the profile that was asked for.
func (e *encoder) encode(doc document) (value, payload []byte, err error) {
	opts := append(e.limits.options(), when(e.spec == "3.5", gcf.Spec35()), when(e.noFlatten, gcf.NoFlatten()), e.layout)
	reduced := slices.Concat(opts, e.reduction.options())
	if e.profile != "graph" {
		return doc.toGCF(reduced)
	}
	value, payload, err = doc.toGCF(opts)
	if err == nil {
		payload, err = toGraph(payload, reduced)
	}
	return value, payload, err
}
