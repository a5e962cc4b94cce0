package scalar

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// checkString compares each quick way to spell a string with the plain one, and sees that it keeps to its room.
func checkString(t *testing.T, s string) {
	t.Helper()
	want := AppendString(nil, s, Generic)
	if got := AppendText(nil, s, Generic); !bytes.Equal(got, want) {
		t.Fatalf("AppendText of %q gives %q, want %q", s, got, want)
	}
	check := func(name string, room int, put func(memory.Address) int) {
		buf := bytes.Repeat([]byte{'!'}, len(s)+room+1)
		if n := put(memory.Start(buf)); n > 0 && !bytes.Equal(buf[:n], want) || buf[len(buf)-1] != '!' {
			t.Fatalf("%s of %q gives %d bytes of %q, want %q", name, s, n, buf, want)
		}
	}
	check("PutGeneric", Slack, func(to memory.Address) int { return PutGeneric(to, s) })
	check("PutUsual", UsualRoom, func(to memory.Address) int { return PutUsual(to, s, Generic) })
}

func TestUsualStringsAreTaken(t *testing.T) {
	buf := make([]byte, LongestUsual+Slack)
	for _, s := range []string{"", "a", "true", "12", "a, b", strings.Repeat("a", LongestUsual)} {
		if PutGeneric(memory.Start(buf), s) == 0 {
			t.Errorf("%q is not", s)
		}
	}
}

func TestStringWithEveryByteAtEveryPosition(t *testing.T) {
	for _, base := range []string{
		"a", "ab", "a,b", "true", "false", strings.Repeat("a", 33), strings.Repeat("a", 62) + "|", strings.Repeat("a", 64),
		"abc", "seven b", "8 digits", "sixteen letters!", "seventeen letters", strings.Repeat("a", 130), strings.Repeat("é", 40),
	} {
		for at := range len(base) {
			for c := range 256 {
				// What follows a string must not count.
				s := []byte(base + ",\"\xff ")
				s[at] = byte(c)
				checkString(t, memory.String(s[:len(base)]))
			}
		}
	}
}

func TestStringOfEveryLength(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	pieces := []string{",", "|", " ", "[1]:", "[", "\"", "\\", "\n", "\x00", "é", "世", "\u3000", "\xff", "\xe4\xb8", "1"}
	for n := range 20 * (LongestUsual + 50) {
		s := strings.Repeat("a", n/20)
		for range rng.IntN(4) {
			at := rng.IntN(len(s) + 1)
			s = s[:at] + pieces[rng.IntN(len(pieces))] + s[at:]
		}
		checkString(t, s)
	}
}

func FuzzString(f *testing.F) {
	for _, s := range []string{"", "plain", "a, b", "true", "-1", "x[1]: y", "é", "tab\t", "end "} {
		f.Add(s)
	}
	f.Fuzz(checkString)
}
