package scan

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

// check compares every function, in its fast and its portable version, with a loop over bytes.
func check(t *testing.T, s string) {
	t.Helper()
	var class Class
	plain := len(s)
	for i := len(s) - 1; i >= 0; i-- {
		if class |= classes[s[i]]; classes[s[i]]&Escaped != 0 {
			plain = i
		}
	}
	if got := [2]int{UnescapedLen(s), unescapedLenPortable(s)}; got != [2]int{plain, plain} {
		t.Fatalf("UnescapedLen(%q) = %d, want %d", s, got, plain)
	}
	room := bytes.Repeat([]byte{'!'}, len(s)+1)
	if got := CopyUnescaped(room[:len(s)], s); got != plain || string(room[:plain]) != s[:plain] || room[len(s)] != '!' {
		t.Fatalf("CopyUnescaped(%q) = %d and %q, want %d", s, got, room, plain)
	}
	if got := ValidUTF8(s); got != utf8.ValidString(s) {
		t.Fatalf("ValidUTF8(%q) = %v", s, got)
	}
	if got, want := SpaceCandidate(s), spaceCandidatePortable(s); got != want {
		t.Fatalf("SpaceCandidate(%q) = %d, want %d", s, got, want)
	}
	if s == "" {
		return
	}
	for _, f := range []func([]byte, string) Class{Copy, copyPortable} {
		dst := bytes.Repeat([]byte{'!'}, len(s)+Slack+1)
		if got := f(dst, s); got != class || string(dst[:len(s)]) != s || dst[len(s)+Slack] != '!' {
			t.Fatalf("Copy(%q) = %b and %q, want class %b", s, got, dst, class)
		}
	}
	text := s + "\n" + strings.Repeat("x", Slack)
	stops := Mark(nil, text, len(s)+1, '|')
	portable := make([]byte, len(stops)-stopsSlack)
	if markPortable(portable, text, '|'); !bytes.HasPrefix(stops, portable) {
		t.Fatalf("the stops of %q are %x and %x", s, stops, portable)
	}
	count := 0
	for i, next := len(s), len(s); i >= 0; i-- {
		if text[i] == '|' || classes[text[i]]&Escaped != 0 {
			next, count = i, count+1
		}
		if got := stops.Next(i); got != next {
			t.Fatalf("in %q the stop after %d is %d, want %d", s, i, got, next)
		}
	}
	if got := stops.Count(len(s) + 1); got != count {
		t.Fatalf("%q has %d stops, want %d", s, got, count)
	}
}

func TestEveryByteAtEveryPosition(t *testing.T) {
	for _, length := range []int{1, 7, 8, 31, 32, 33, 64, 65, 130} {
		for at := range length {
			for c := range 256 {
				s := bytes.Repeat([]byte{'a'}, length)
				s[at] = byte(c)
				check(t, string(s))
			}
		}
	}
}

func TestUTF8Boundaries(t *testing.T) {
	edges := []byte{'a', 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC1, 0xC2, 0xDF, 0xE0, 0xE1, 0xED, 0xEF, 0xF0, 0xF1, 0xF4, 0xF5, 0xFF}
	n := len(edges)
	for _, place := range []struct{ at, length int }{
		{0, 400}, {2, 400}, {3, 400}, {33, 400}, {125, 400}, {127, 400}, {251, 400}, {396, 400}, {0, 16}, {12, 16}, {30, 34}, {31, 35},
	} {
		s := bytes.Repeat([]byte{'a'}, place.length)
		for k := range n * n * n * n {
			copy(s[place.at:], []byte{edges[k%n], edges[k/n%n], edges[k/n/n%n], edges[k/n/n/n]})
			if got := ValidUTF8(string(s)); got != utf8.Valid(s) {
				t.Fatalf("ValidUTF8(%q) = %v", s, got)
			}
		}
	}
}

// Slices of one long text start at every offset of a page, and have other bytes right after them.
func TestAcrossPages(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	for text.Len() < 3*4096 {
		text.WriteString(strings.Repeat("z", rng.IntN(60)) + []string{",", "|", `"`, "é", "世", "😀", "\n", "[", "\u2003", "\u3000", "\u00A0", "あ"}[rng.IntN(12)])
	}
	for start := range 2 * 4096 {
		check(t, text.String()[start:][:rng.IntN(150)])
	}
}

func FuzzVector(f *testing.F) {
	f.Add(strings.Repeat("größe|世界,😀 ", 9))
	f.Add(strings.Repeat("plain text ", 9) + "\\\"\n")
	f.Fuzz(check)
}
