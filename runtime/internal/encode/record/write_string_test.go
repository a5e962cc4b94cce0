package record

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// checkString compares the cell that String records with scalar's token, given that much room.
func checkString(t *testing.T, s string, room int) {
	t.Helper()
	backing := bytes.Repeat([]byte{'!'}, room+1)
	w := Writer{config: config.Default}
	w.root = level{Level: Level{Buf: backing[:0:room], Cells: make([]Cell, 1, 2)}, delimiter: ','}
	w.cur = &w.root
	w.String(s)
	writeUsualString(&w, s)
	token := append(scalar.AppendString(nil, s, scalar.Generic), ',')
	cells := []Cell{{}, {End: uint32(len(token))}, {End: 2 * uint32(len(token))}}
	if !bytes.Equal(w.root.Buf, bytes.Repeat(token, 2)) || !slices.Equal(w.root.Cells, cells) || backing[room] != '!' {
		t.Fatalf("with room for %d, %q gives %q and %v, want twice %q", room, s, w.root.Buf, w.root.Cells, token)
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
				checkString(t, memory.String(s[:len(base)]), 200)
			}
		}
	}
}

func TestStringWithLittleRoom(t *testing.T) {
	for room := range 140 {
		for _, s := range []string{"", "a", "1", "word", "true", strings.Repeat("1", 63), strings.Repeat("a|", 50), strings.Repeat("\n\x01é", 30), strings.Repeat("\"", 200)} {
			checkString(t, s, room)
		}
		checkString(t, strings.Repeat("a,b", 21), room)
	}
}

func TestStringOfEveryLength(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	pieces := []string{",", "|", " ", "[1]:", "[", "\"", "\\", "\n", "\x00", "é", "世", "\u3000", "\xff", "\xe4\xb8", "1"}
	for n := range 20 * (scalar.LongestUsual + 50) {
		s := strings.Repeat("a", n/20)
		for range rng.IntN(4) {
			at := rng.IntN(len(s) + 1)
			s = s[:at] + pieces[rng.IntN(len(pieces))] + s[at:]
		}
		checkString(t, s, 1000)
	}
}

func FuzzString(f *testing.F) {
	for _, s := range []string{"", "plain", "a, b", "true", "-1", "x[1]: y", "é", "tab\t", "end "} {
		f.Add(s, uint8(200))
	}
	f.Fuzz(func(t *testing.T, s string, room uint8) { checkString(t, s, int(room)) })
}
