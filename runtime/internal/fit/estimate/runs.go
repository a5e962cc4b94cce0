package estimate

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// runs makes the states within a run of marks, which is cut by taking the longest known token again
// and again: "],[" becomes "], and [".
func (b builder) runs() {
	known := knownRuns()
	// A state stands for each text that a longer token starts with, and knows the bytes that lead on.
	onward := map[string]string{}
	for run := range known {
		for i := 1; i < len(run); i++ {
			if !strings.Contains(onward[run[:i]], run[i:i+1]) {
				onward[run[:i]] += run[i : i+1]
			}
		}
	}
	// In ended a token is complete. A mark starts another, which unlike a lone mark cannot lead a word.
	// After several marks that has a margin, as the tokenizer does not always find the longest token.
	ended, endedAtOnce, key := b.newState(), b.newState(), b.beforeKey()
	states := map[string]*state{}
	for run := range onward {
		states[run] = new(state)
	}
	for c := range len(marks) {
		endedAtOnce[c].next = states[marks[c:c+1]]
		ended[c] = step{next: endedAtOnce[c].next, price: token + 4*b.run}
		key[c] = ended[c]
	}
	cost := func(run string) int32 {
		return token * cmp.Or(known[run], 2)
	}
	for _, run := range slices.SortedFunc(maps.Keys(onward), func(a, b string) int { return len(a) - len(b) }) {
		s := states[run]
		*s = *ended
		if len(run) == 1 {
			*s = *endedAtOnce
		}
		// Half-way to a long token, the marks since the last whole one may yet start another.
		whole := len(run)
		for cost(run[:whole]) > token {
			whole--
		}
		if rest := states[run[whole:]]; rest != nil {
			*s = *rest
		}
		if opensKey(run) {
			s[small], s[capital] = key[small], key[capital]
		}
		for _, c := range []byte(onward[run]) {
			longer := run + string(c)
			next := states[longer]
			switch {
			case c == '\n':
				next = b.after(newline)
			case next == nil && opensKey(longer):
				next = key
			case next == nil:
				next = ended
			}
			s[classOf(c)] = step{next: next, price: cost(longer) - cost(run) + b.run}
		}
	}
	for _, c := range []byte(rules) {
		line := states[string([]byte{c, c})]
		line[classOf(c)] = step{next: line, price: token/32 + 2*b.run}
	}
	for _, c := range []byte(marks + " ") {
		*b.after(classOf(c)) = *states[string(c)]
	}
}

func opensKey(run string) bool { return strings.HasSuffix(run, `{"`) || strings.HasSuffix(run, `,"`) }

// knownRuns returns the number of tokens in each run that is known.
func knownRuns() map[string]int32 {
	known := map[string]int32{
		" ": 1, " \n": 1,
		// The tokenizer merges its commonest pairs first, and so cuts these elsewhere than after the longest token.
		`|""`: 2, `"|-`: 2, `"}},{"`: 2, `":""},{"`: 3, `":{}},"`: 4, `":{".":{},"`: 6,
	}
	for i, seconds := range markPairs {
		first := marks[i : i+1]
		known[first], known[" "+first] = 1, 1
		for _, second := range seconds {
			known[first+string(second)] = 1
		}
	}
	for _, c := range rules {
		known[strings.Repeat(string(c), 3)] = 1
	}
	for _, run := range longRuns {
		known[run] = 1
	}
	return known
}
