package main

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/tiktoken-go/tokenizer/codec"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// measure compares each form of a file's value with its JSON. The file may be JSON or GCF.
func measure(file string, e encoder, tokenizer *codec.Codec) (measurement, error) {
	doc, err := readDocument(file, e.lines, e.limits.input)
	if err != nil {
		return measurement{}, err
	}
	m := measurement{File: displayName(file), isGCF: bytes.HasPrefix(bytes.TrimLeft(doc.text, whitespace), []byte("GCF "))}
	var own []byte
	if m.isGCF {
		// How an editor ends the lines is no cost of the payload.
		own = bytes.ReplaceAll(doc.text, []byte("\r\n"), []byte("\n"))
		value, err := gcf.ToJSON(own, append(e.limits.options(), gcf.AllowCut())...)
		if err != nil {
			return m, explainGCF(err, own)
		}
		own = append(bytes.TrimRight(own, "\n"), '\n')
		header, _ := gcf.Inspect(own) // ToJSON has checked it
		doc, e.profile = document{text: value}, header.Profile
	}

	var (
		value    []byte
		payloads [][]byte
	)
	for _, form := range []struct{ compact, refs bool }{{}, {compact: true}, {compact: true, refs: true}} {
		variant := e
		variant.compact, variant.refs = form.compact, form.refs
		var payload []byte
		value, payload, err = variant.encode(doc)
		if err != nil {
			return m, err
		}
		payloads = append(payloads, payload)
		if !m.isGCF && form.compact == (e.compact || e.refs) && form.refs == e.refs {
			own = payload
		}
	}

	json := compactJSON(value)
	tokens, err := countTokens(tokenizer, append(payloads, own, json))
	if err != nil {
		return m, fmt.Errorf("counting tokens: %w", err)
	}
	costOf := func(payload []byte) cost {
		return cost{compare(len(json), len(payload)), compare(tokens[string(json)], tokens[string(payload)])}
	}
	m.cost, m.Canonical, m.Compact, m.References = costOf(own), costOf(payloads[0]), costOf(payloads[1]), costOf(payloads[2])
	return m, nil
}

// countTokens counts the texts side by side, and equal ones only once, since counting is the slow part.
func countTokens(tokenizer *codec.Codec, texts [][]byte) (tokens map[string]int, failed error) {
	var (
		counting sync.WaitGroup
		mu       sync.Mutex
	)
	tokens = map[string]int{}
	for _, data := range slices.CompactFunc(slices.SortedFunc(slices.Values(texts), bytes.Compare), bytes.Equal) {
		counting.Go(func() {
			text := string(data)
			n, err := tokenizer.Count(text)
			mu.Lock()
			defer mu.Unlock()
			tokens[text], failed = n, cmp.Or(failed, err)
		})
	}
	counting.Wait()
	return tokens, failed
}
