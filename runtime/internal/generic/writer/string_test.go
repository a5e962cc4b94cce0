package writer

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/record"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// checkString compares the cell that String records with scalar's token, given that much room.
func checkString(t *testing.T, s string, room int) {
	t.Helper()
	backing := bytes.Repeat([]byte{'!'}, room+1)
	w := Writer{config: config.Default}
	w.root = level{Level: record.Level{Buf: backing[:0:room], Cells: make([]record.Cell, 1, 2)}, delimiter: ','}
	w.cur = &w.root
	w.String(s)
	w.String(s)
	token := append(scalar.AppendString(nil, s), ',')
	cells := []record.Cell{{}, {End: uint32(len(token))}, {End: 2 * uint32(len(token))}}
	if !bytes.Equal(w.root.Buf, bytes.Repeat(token, 2)) || !slices.Equal(w.root.Cells, cells) || backing[room] != '!' {
		t.Fatalf("with room for %d, %q gives %q and %v, want twice %q", room, s, w.root.Buf, w.root.Cells, token)
	}
}

func TestStringWithEveryByteAtEveryPosition(t *testing.T) {
	for _, base := range []string{"a", "ab", "a,b", "true", "false", strings.Repeat("a", 33), strings.Repeat("a", 62) + "|", strings.Repeat("a", 64)} {
		for at := range len(base) {
			for c := range 256 {
				// What follows a string must not count.
				s := []byte(base + ",\"\xff ")
				s[at] = byte(c)
				checkString(t, rawmem.String(s[:len(base)]), 200)
			}
		}
	}
}

func TestStringWithLittleRoom(t *testing.T) {
	for room := range 140 {
		checkString(t, "word", room)
		checkString(t, strings.Repeat("a,b", 21), room)
	}
}

func TestStringAtTheEndOfAPage(t *testing.T) {
	const page = 4096
	memory := bytes.Repeat([]byte{'a'}, 3*page)
	end := 2*page - int(uintptr(unsafe.Pointer(&memory[0]))%page)
	for n := range 70 {
		checkString(t, rawmem.String(memory[end-n:end]), 200)
	}
}

func FuzzString(f *testing.F) {
	for _, s := range []string{"", "plain", "a, b", "true", "-1", "x[1]: y", "é", "tab\t", "end "} {
		f.Add(s, uint8(200))
	}
	f.Fuzz(func(t *testing.T, s string, room uint8) { checkString(t, s, int(room)) })
}
