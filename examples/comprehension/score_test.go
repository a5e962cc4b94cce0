package main

import (
	"testing"

	"github.com/gcfgen/gcfgen/runtime/graph"
)

func TestScore(t *testing.T) {
	g := &Graph{
		Symbols: []graph.Symbol{
			{QualifiedName: "example.com/a.LoadCart", Kind: "method", Score: 0.5},
			{QualifiedName: "example.com/a.SaveCart", Kind: "type", Score: 0.4},
			{QualifiedName: "example.com/b.SendOrder", Kind: "function", Score: 0.99, Distance: 1},
		},
		Edges: []Edge{{Type: "imports"}, {Type: "calls"}, {Type: "calls"}, {Type: "calls"}},
	}
	replies := map[string]map[verdict][]string{
		"symbols": {
			right: {
				"3", "3.\n", "ANSWER: 3", "**Answer:** `3`", "**ANSWER**: 3 symbols", `{"answer": 3}`, "ANSWER:\n\n3",
				"There are 3 symbols in this graph.", "2 targets and 1 more.\r\n\r\nANSWER: 3\r\n\r\nAsk me 5 more.",
				"ANSWER: 2\nNo, I missed one.\nANSWER: 3", "<think>ANSWER: 7</think>3", "\x1b[1m3\x1b[0m", "```text\n3\n```",
			},
			wrong: {
				"", "4", "33", "-3", "3.5", "0.3", "3,000", "ANSWER:", "I cannot tell.",
				"The header says 3.\nANSWER: 2", "<think>3</think>", "1. a\n2. b\n3. c",
			},
			unclear: {"ANSWER: 3 or 4", "not 3", "ANSWER: 3-4", "about 3", "more than 3"},
		},
		"edges":   {right: {"ANSWER: 4 edges"}, wrong: {"ANSWER: 2"}},
		"targets": {right: {"2", "There are 2 symbols at distance 0."}, wrong: {"0", "3"}, unclear: {"2 or 3"}},
		"best-name": {
			right:   {"example.com/b.SendOrder", "ANSWER: `b.SendOrder`.", "SendOrder", "The function SendOrder, with a score of 0.99"},
			wrong:   {"example.com/a.LoadCart", "example.com/a.SendOrder", "SendOrders", "Send Order", "SendOrder is close.\nANSWER: LoadCart"},
			unclear: {"SendOrder or LoadCart"},
		},
		"best-kind": {
			right:   {"function", "ANSWER: fn", "Function (fn)", "b.SendOrder is a function."},
			wrong:   {"method", "type", "functional", "SendOrder"},
			unclear: {"function or type", "a method, not a function", "LoadCart is a function"},
		},
		"edge-types": {
			right:   {"calls, imports", "calls,imports", "ANSWER: Imports and calls.", `["calls","imports"]`, "ANSWER:\n1. calls\n2. imports", "- calls\n- imports", "There are 2 edge types: calls, imports"},
			wrong:   {"calls", "calls, extends", "2"},
			unclear: {"calls, imports, extends", "calls but not imports"},
		},
	}
	for _, q := range questions(g) {
		if len(replies[q.name]) == 0 {
			t.Errorf("no replies to %s", q.name)
		}
		for want, texts := range replies[q.name] {
			for _, reply := range texts {
				if got := q.score(reply); got != want {
					t.Errorf("%s: %q is %s, want %s", q.name, reply, got, want)
				}
			}
		}
	}
}

func TestScoreOfAValue(t *testing.T) {
	for value, replies := range map[string]map[verdict][]string{
		`"https://example.com/a/41"`: {
			right: {
				"https://example.com/a/41", "**ANSWER: https://example.com/a/41**", "ANSWER: `https://example.com/a/41`.",
				`{"answer": "https://example.com/a/41"}`, "The url is https://example.com/a/41.", "```\nhttps://example.com/a/41\n```",
			},
			wrong:   {"$0/41", "41", "https://example.com/a/4", "https://example.com/a/41/events", "https://example.com/A/41", "https://example.com/41/a"},
			unclear: {"not https://example.com/a/41", "$0/41 or https://example.com/a/41"},
		},
		`1250`: {
			right:   {"1250", "ANSWER: 1,250", "1250.0", "1.25e3", "There are 1250 items."},
			wrong:   {"", "125", "12500", "-1250", "1250.5", "$1250", "1.250"},
			unclear: {"1250 or 1251", "about 1250"},
		},
		`9007199254740993`: {right: {"9007199254740993"}, wrong: {"9007199254740992"}},
		`"1.50"`:           {right: {"1.50", `"1.50"`}, wrong: {"1.5", "1.50.1"}},
		`"_doc"`:           {right: {"ANSWER: _doc", "**Answer:** _doc"}, wrong: {"ANSWER: doc"}},
		`"s3:Get"`:         {right: {"*s3:Get*"}, wrong: {"s3:Get*"}},
		`"say \"hi\""`:     {right: {`say "hi"`, `"say \"hi\""`}, wrong: {"say hi"}},
		`false`:            {right: {"false", "ANSWER: False"}, wrong: {"true", "null"}, unclear: {"true or false"}},
	} {
		decoded, err := decodeJSON([]byte(value))
		if err != nil {
			t.Fatal(err)
		}
		q := lookup{kindValue, &path{name: "url"}, newLiteral(decoded)}.question(1)
		for want, texts := range replies {
			for _, reply := range texts {
				if got := q.score(reply); got != want {
					t.Errorf("%s: %q is %s, want %s", value, reply, got, want)
				}
			}
		}
	}
}
