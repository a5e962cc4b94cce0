package scalar

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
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
	valid := utf8.ValidString(s)
	if got := ValidUTF8(s); got != valid {
		t.Fatalf("ValidUTF8(%q) = %v", s, got)
	}
	if got := HasWideSpace(s); valid && got != strings.ContainsFunc(s, isWideSpace) {
		t.Fatalf("HasWideSpace(%q) = %v", s, got)
	}
	if s == "" {
		return
	}
	checkEscape(t, s, class, 0)
	checkEscape(t, s, class, 3)
	checkEscape(t, s, class, len(s))
	if len(s) == 4 {
		want := ^Grade(class)
		if class&Wide != 0 {
			want = 0
		}
		got := [3]Grade{gradeAt(s, 0), gradeHalf(memory.HalfAt(s, 0)), gradePair(s[0], s[1]) & gradePair(s[2], s[3])}
		if got != [3]Grade{want, want, want} {
			t.Fatalf("%q has the grades %b, want %b", s, got, want)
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

func isWideSpace(r rune) bool {
	return r >= utf8.RuneSelf && (r < 0xA0 || r == 0xFEFF || unicode.IsSpace(r))
}

var letters = [256]byte{'\n': 'n', '"': '"', '\\': '\\'}

// checkEscape gives Escape room for a number of escapes. The class is that of s.
func checkEscape(t *testing.T, s string, class Class, spare int) {
	t.Helper()
	var want []byte
	end := 0
	for ; end < len(s); end++ {
		if c := s[end]; classes[c]&Escaped == 0 {
			want = append(want, c)
		} else if letters[c] != 0 && len(want)-end < spare {
			want = append(want, '\\', letters[c])
		} else {
			break
		}
	}
	for _, f := range []func([]byte, string, *[256]byte, Class) (int, int, Class){escape, escapePortable} {
		room := len(s) + spare + Slack
		dst := bytes.Repeat([]byte{'!'}, room+1)
		read, written, got := f(dst[:room], s, &letters, ^Class(0))
		if read != end || !bytes.Equal(dst[:written], want) || dst[room] != '!' {
			t.Fatalf("Escape(%q) reads %d and writes %q, want %d and %q", s, read, dst[:written], end, want)
		}
		invalid := got&Invalid != 0
		if invalid && utf8.ValidString(s) || !invalid && !utf8.ValidString(s[:end]) ||
			class&Escaped == 0 && got&^Invalid != class || class&Escaped != 0 && got&Escaped == 0 {
			t.Fatalf("Escape(%q) finds class %b, want %b", s, got, class)
		}
	}
}

func TestHasWideSpace(t *testing.T) {
	for r := rune(0x80); r < 0x11000; r++ {
		for _, before := range []string{"", "seven b", "a sentence that is longer than a block of words"} {
			if got := HasWideSpace(before + string(r) + before); got != isWideSpace(r) {
				t.Fatalf("HasWideSpace(%U) = %v", r, got)
			}
		}
	}
}

func TestEveryByteAtEveryPosition(t *testing.T) {
	for _, length := range []int{1, 4, 7, 8, 31, 32, 33, 65} {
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
	n, room := len(edges), make([]byte, 400+Slack)
	stride := 13 // each place gets other sequences
	if testenv.Long() {
		stride = 1
	}
	for i, place := range []struct{ at, length int }{
		{0, 400}, {2, 400}, {3, 400}, {33, 400}, {125, 400}, {127, 400}, {251, 400}, {396, 400}, {0, 16}, {12, 16}, {30, 34}, {31, 35}, {28, 32},
	} {
		s := bytes.Repeat([]byte{'a'}, place.length)
		for k := i % stride; k < n*n*n*n; k += stride {
			copy(s[place.at:], []byte{edges[k%n], edges[k/n%n], edges[k/n/n%n], edges[k/n/n/n]})
			text, want := string(s), utf8.Valid(s)
			_, _, class := escape(room, text, &letters, ^Class(0))
			if got := [2]bool{ValidUTF8(text), class&Invalid == 0}; got != [2]bool{want, want} {
				t.Fatalf("ValidUTF8 and Escape find %q valid: %v", s, got)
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
