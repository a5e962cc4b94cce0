package workload

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A source draws text that resembles a tool's output in length, alphabet and
// punctuation, which decide how much work quoting and escaping are.
type source struct{ *rand.Rand }

func (s source) pick(choices ...string) string { return choices[s.IntN(len(choices))] }

func (s source) chance(percent int) bool { return s.IntN(100) < percent }

func (s source) between(low, high int) int { return low + s.IntN(high-low+1) }

func (s source) identifier() string {
	name := capital(s.pick(verbs...))
	for range s.between(1, 2) {
		name += capital(s.pick(nouns...))
	}
	if s.chance(40) {
		return s.pick(nouns...) + "." + name
	}
	return name
}

func (s source) path() string {
	path := s.pick("internal", "pkg", "cmd", "services")
	for range s.between(2, 4) {
		path += "/" + s.pick(nouns...)
	}
	return path + s.pick(".go", ".go", ".go", "_test.go")
}

func (s source) slug() string { return s.pick(nouns...) + "-" + s.pick(nouns...) }

func (s source) login() string {
	return strings.ToLower(s.pick(givenNames...)[:1] + s.pick(familyNames...))
}

func (s source) version() string {
	return fmt.Sprintf("v%d.%d.%d", s.IntN(4), s.IntN(30), s.IntN(10))
}

func (s source) phrase(words int) string {
	return strings.Join(list(words, func() string { return s.pick(nouns...) }), " ")
}

// sentence returns a line of English. One in five has a comma, and one in ten has quotes.
func (s source) sentence() string {
	text := capital(s.pick(verbs...)) + " the " + s.phrase(s.between(1, 2))
	if s.chance(70) {
		text += " " + s.pick("for each", "from the", "before the", "without a", "in every") + " " + s.pick(nouns...)
	}
	if s.chance(10) {
		text += ` named "` + s.pick(nouns...) + `"`
	}
	if s.chance(20) {
		text += ", then " + s.pick(verbs...) + " it"
	}
	return text + "."
}

func (s source) clause(l language) string {
	return strings.Join(list(s.between(3, 9), func() string { return s.pick(l.words...) }), l.space)
}

// prose returns paragraphs of at least size bytes in all.
func (s source) prose(l language, size int) string {
	var text strings.Builder
	for text.Len() < size {
		switch {
		case text.Len() == 0:
		case s.chance(12):
			text.WriteString("\n\n")
		default:
			text.WriteString(l.space)
		}
		text.WriteString(s.clause(l))
		if s.chance(40) {
			text.WriteString(l.comma + s.clause(l))
		}
		if s.chance(8) {
			text.WriteString(l.space + `"` + s.identifier() + `"`)
		}
		if s.chance(3) {
			text.WriteString(l.space + s.pick("🎉", "✅", "🚀"))
		}
		text.WriteString(l.stop)
	}
	return text.String()
}

// capital raises the first letter of an ASCII word.
func capital(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
