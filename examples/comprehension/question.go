package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/gcfgen/gcfgen/runtime/graph"
)

// A question has one true answer: a set of words about the graph, or one value from a file.
type question struct {
	name  string
	text  string
	truth []string
	// aside holds true remarks that a reply may add to its answer.
	aside string
	// value is the value that a question about a file asks for, or nil.
	value *literal
}

func graphExam(seed uint64) (exam, error) {
	g := build(seed)
	asGCF, errGCF := g.MarshalGCF()
	asJSON, errJSON := json.Marshal(g)
	return exam{
		subject:   "A code analysis tool returned this graph:",
		formats:   []format{{"gcf", bytes.TrimSpace(asGCF)}, {"json", asJSON}},
		questions: questions(g),
	}, errors.Join(errGCF, errJSON)
}

// questions returns the six questions, with answers computed from g.
func questions(g *Graph) []question {
	best := slices.MaxFunc(g.Symbols, func(a, b graph.Symbol) int { return cmp.Compare(a.Score, b.Score) })
	aboutBest := fmt.Sprint(best.QualifiedName, " ", best.Kind, " ", best.Score)
	targets := 0
	for _, s := range g.Symbols {
		if s.Distance == 0 {
			targets++
		}
	}
	var edgeTypes []string
	for _, e := range g.Edges {
		edgeTypes = append(edgeTypes, e.Type)
	}
	slices.Sort(edgeTypes)
	edgeTypes = slices.Compact(edgeTypes)

	count := func(n int) []string { return []string{strconv.Itoa(n)} }
	return []question{
		{name: "symbols", text: "Give the number of symbols in this graph.", truth: count(len(g.Symbols))},
		{name: "edges", text: "Give the number of edges in this graph.", truth: count(len(g.Edges))},
		{name: "best-name", text: "One symbol has a greater score than any other. Give its name.", truth: []string{best.QualifiedName}, aside: aboutBest},
		{name: "best-kind", text: "One symbol has a greater score than any other. Give its kind.", truth: []string{best.Kind}, aside: aboutBest},
		{name: "targets", text: "A target is a symbol at distance 0. Give the number of targets.", truth: count(targets)},
		{name: "edge-types", text: "List each type of edge that occurs in this graph, once.", truth: edgeTypes, aside: fmt.Sprint("types ", len(edgeTypes))},
	}
}

// prompt says nothing about the format, and is the same for each around the payload.
func (q question) prompt(subject string, payload []byte) string {
	return fmt.Sprintf("%s\n\n%s\n\n%s\n"+
		"Use no tools. End your reply with a line that starts with \"ANSWER:\" and holds only the answer.\n", subject, payload, q.text)
}
