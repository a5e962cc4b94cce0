package main

import (
	"regexp"
	"slices"
	"strings"
)

type verdict string

const (
	right verdict = "right"
	wrong verdict = "wrong"
	// unclear is for a reply that holds the true answer among other claims, as "166 or 167" and
	// "not 166" do. It earns no point.
	unclear verdict = "unclear"
)

var (
	reasoning  = regexp.MustCompile(`(?is)<(think|thinking)>.*?</(think|thinking)>`)
	colour     = regexp.MustCompile(`\x1b\[[0-9;?]*[a-zA-Z]`)
	marker     = regexp.MustCompile(`(?i)\banswer[*_"]*\s*:([*_]+\s)?`)
	decoration = regexp.MustCompile("(?m)^\\s*(```\\w*$|\\d+[.)] +\\b)") // a code fence, or a list item's number
	word       = regexp.MustCompile(`-?\d+([.,]\d+)*|\pL[\pL\d]*([./][\pL\d]+)*`)

	filler = strings.Fields(`a all an and answer are as best contains distinct exactly graph has highest in is it its
		of s scored scoring symbol symbols the there this top total unique which with`)
	// GCF abbreviates these kinds, so a model that reads it may answer either way.
	longKinds = map[string]string{"fn": "function", "func": "function", "iface": "interface"}
)

// score compares words, so that case, order, Markdown and a plain sentence around the answer do
// not matter, and a second candidate or a negation does.
func (q question) score(reply string) verdict {
	if q.value != nil {
		return q.value.score(answer(reply), q.aside)
	}
	got := words(answer(reply))
	truth := words(strings.Join(q.truth, " "))
	for _, want := range truth {
		if !slices.ContainsFunc(got, func(w string) bool { return stands(w, want) }) {
			return wrong
		}
	}
	harmless := slices.Concat(truth, filler, words(q.text), words(q.aside))
	for _, w := range got {
		if !slices.ContainsFunc(harmless, func(h string) bool { return stands(w, h) }) {
			return unclear
		}
	}
	return right
}

// answer returns the paragraph that follows the last "ANSWER:", or the last paragraph if there is none.
func answer(reply string) string {
	reply = strings.ReplaceAll(reply, "\r\n", "\n")
	reply = reasoning.ReplaceAllString(colour.ReplaceAllString(reply, ""), "")
	if parts := marker.Split(reply, -1); len(parts) > 1 {
		paragraph, _, _ := strings.Cut(strings.TrimSpace(parts[len(parts)-1]), "\n\n")
		return strings.TrimSpace(paragraph)
	}
	paragraphs := strings.Split(strings.TrimSpace(reply), "\n\n")
	return paragraphs[len(paragraphs)-1]
}

// words returns the words and numbers of text in lower case.
func words(text string) []string {
	found := word.FindAllString(strings.ToLower(decoration.ReplaceAllString(text, "")), -1)
	for i, w := range found {
		if long, ok := longKinds[w]; ok {
			found[i] = long
		}
	}
	return found
}

// stands reports whether w is the word full or, if that is a qualified name, its last parts.
func stands(w, full string) bool {
	return w == full || strings.Contains(full, "/") && (strings.HasSuffix(full, "/"+w) || strings.HasSuffix(full, "."+w))
}
