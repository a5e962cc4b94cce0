package main

import (
	"errors"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

// toGraph reads JSON by way of its generic payload. Unlike encoding/json, that refuses a repeated
// member, so nothing is lost unnoticed.
func toGraph(generic []byte, opts []gcf.Option) ([]byte, error) {
	var g *graph.Payload
	err := gcf.Unmarshal(generic, &g, append(opts, gcf.DisallowUnknownFields())...)
	switch failure := failureOf(err); {
	case err == nil && g == nil:
		return nil, errors.New("null is not a graph; give an object with symbols and edges")
	case err == nil:
		return gcf.Marshal(g, opts...)
	case failure.Option == "gcf.Lenient": // which encode lacks
		failure.Remedy, failure.Option = "", ""
	case failure.Code == gcf.CodeUnknownField:
		failure.Problem = "the graph profile has no such member"
	}
	// The line is in text that the user has not seen. The path holds for the JSON too.
	failureOf(err).Line = 0
	return nil, err
}
