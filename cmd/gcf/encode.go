package main

import (
	"errors"
	"flag"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

var encodeCommand = command{
	name:    "encode",
	args:    "[-profile graph] [-spec 3.5] [-no-flatten] [file]",
	summary: "convert JSON to GCF",
	setup:   setupEncode,
}

func setupEncode(flags *flag.FlagSet) converter {
	var asGraph, spec35 bool
	flags.Func("profile", "the `profile` to write: generic (default), or graph for the JSON that decode prints for one", func(profile string) error {
		if profile != "generic" && profile != "graph" {
			return errors.New("want generic or graph")
		}
		asGraph = profile == "graph"
		return nil
	})
	flags.Func("spec", "the `version` of GCF to write: 3.6 (default), or 3.5 for older readers", func(version string) error {
		if version != "3.5" && version != "3.6" {
			return errors.New("want 3.5 or 3.6")
		}
		spec35 = version == "3.5"
		return nil
	})
	noFlatten := flags.Bool("no-flatten", false, "write nested objects below their row, not as \"a>b\" columns")

	return func(input []byte) ([]byte, error) {
		if asGraph {
			return encodeGraph(input)
		}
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

// encodeGraph reads the JSON by way of the generic profile. Unlike encoding/json, that refuses a
// repeated member and one in the wrong case, so nothing is lost unnoticed.
func encodeGraph(input []byte) ([]byte, error) {
	generic, err := gcf.FromJSON(input)
	if err != nil {
		return nil, err
	}
	var payload *graph.Payload
	err = gcf.Unmarshal(generic, &payload, gcf.DisallowUnknownFields())
	if failure, ok := errors.AsType[*gcf.Error](err); ok {
		// The position is in text that the user has not seen. The path holds for the JSON too.
		failure.Line, failure.Column = 0, 0
	}
	if err != nil {
		return nil, err
	}
	if payload == nil {
		return nil, errors.New("null is not a graph; give an object with symbols and edges")
	}
	return payload.MarshalGCF()
}
