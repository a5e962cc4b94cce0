package main

import (
	"errors"
	"flag"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

var encodeCommand = command{
	name:    "encode",
	args:    "[-spec 3.5] [-no-flatten] [file]",
	summary: "convert JSON to GCF",
	setup:   setupEncode,
}

func setupEncode(flags *flag.FlagSet) converter {
	var spec35 bool
	flags.Func("spec", "the `version` of GCF to write: 3.6 (default), or 3.5 for older readers", func(version string) error {
		if version != "3.5" && version != "3.6" {
			return errors.New("want 3.5 or 3.6")
		}
		spec35 = version == "3.5"
		return nil
	})
	noFlatten := flags.Bool("no-flatten", false, "write nested objects below their row, not as \"a>b\" columns")

	return func(input []byte) ([]byte, error) {
		var opts []gcf.Option
		if spec35 {
			opts = append(opts, gcf.Spec35())
		}
		if *noFlatten {
			opts = append(opts, gcf.NoFlatten())
		}
		return gcf.FromJSON(input, opts...)
	}
}
