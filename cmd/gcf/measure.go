package main

import (
	"bytes"
	"context"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

// measure compares each form of a file's value with its JSON. The file may be JSON or GCF.
func measure(file string, e encoder) (measurement, error) {
	doc, err := readDocument(file, e.lines, e.limits.input)
	m := measurement{File: displayName(file), isGCF: startsWith(doc.text, "GCF ")}
	// How an editor ends the lines is no cost of a payload.
	own := append(bytes.TrimRight(bytes.ReplaceAll(doc.text, []byte("\r\n"), []byte("\n")), "\n"), '\n')
	if m.isGCF && err == nil {
		header, _ := gcf.Inspect(own) // ToJSON checks it
		doc.lines, e.profile = false, header.Profile
		doc.text, err = gcf.ToJSON(own, append(e.limits.options(), gcf.AllowCut())...)
	}
	if err != nil {
		return m, err
	}
	value, asked, err := e.encode(doc)
	if err != nil {
		return m, err
	}
	if !m.isGCF {
		own = asked
	}
	costOf := costsBeside(compactJSON(value))
	text := string(doc.text)
	sent, err := mcptool.ConvertText(context.Background(), "", text, mcptool.Encoding(e.layout, when(e.spec == "3.5", gcf.Spec35())))
	if err != nil {
		return m, err
	}
	m.cost, m.Sent = costOf(own), costOf([]byte(sent))
	m.passes = sent == text && m.Sent.Tokens.GCFIsLarger
	for form, layout := range map[*cost]gcf.Option{&m.Canonical: gcf.Canonical(), &m.Compact: gcf.Compact(), &m.Dense: gcf.Dense(), &m.References: gcf.References()} {
		e.layout = layout
		_, payload, err := e.encode(doc)
		if err != nil {
			return m, err
		}
		*form = costOf(payload)
	}
	return m, nil
}

// costsBeside returns a function that compares a payload with json. It counts equal texts only once,
// since counting is the slow part.
func costsBeside(json []byte) func(payload []byte) cost {
	jsonTokens := countTokens(json)
	counted := map[string]int{string(json): jsonTokens}
	return func(payload []byte) cost {
		if counted[string(payload)] == 0 {
			counted[string(payload)] = countTokens(payload)
		}
		return cost{compare(len(json), len(payload)), compare(jsonTokens, counted[string(payload)])}
	}
}
