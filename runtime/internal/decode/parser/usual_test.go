package parser

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/textio"
)

var usualHeaders = []string{"{a}", "{a,b,c}", "{a,k=1,b}"}

// atRows returns a parser that has read a header, with room for that many rows of the body.
func atRows(columns, body string, room int) (*Parser, *table) {
	var in textio.Text
	if in.Open([]byte(header.GenericLine+columns+"\n"+body), config.Default) != nil {
		return nil, nil
	}
	p := new(Parser)
	p.begin(&in, config.Default)
	t := p.acquire(p.pos, false)
	p.consume(p.lineEnd(p.pos))
	t.cost = 7
	p.Values, p.stack, p.quota = make([]Value, 0, room*len(t.template)+1), make([]Value, 0, 6), 5*t.cost
	return p, t
}

// checkUsual holds usualCells to the general tokenizer.
// It returns how many rows were usual.
func checkUsual(t *testing.T, body string, choice uint8) int {
	t.Helper()
	columns, indent, room, count := usualHeaders[int(choice)%len(usualHeaders)], int(choice>>2&1)*4, 1+int(choice>>3&7), int(choice>>6)-1
	p, fast := atRows(columns, body, room)
	q, _ := atRows(columns, body, room)
	if p == nil {
		return 0
	}
	start := p.pos
	n := fillRows(p, fast, count, indent)
	if start == p.end {
		return n
	}
	block := make([]Value, len(fast.template))
	k, _ := usualCells(p, fast, &block[0], 0, start)
	for _, slot := range fast.slots[:k] {
		cell, delimiter := q.token(start, '|')
		if i := slot.offset / valueSize; block[i] != cell || q.err != nil || q.Source[delimiter] != slot.delimiter {
			t.Fatalf("%s %q: cell %d is %v, want %v (%v)", columns, body, i, block[i], cell, q.err)
		}
		start = delimiter + 1
	}
	return n
}

// A cellSlot counts in bytes.
func TestSizes(t *testing.T) {
	if size := reflect.TypeFor[Value]().Size(); size != valueSize {
		t.Errorf("a Value has %d bytes, want %d", size, valueSize)
	}
}

func TestUsualRows(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	cells := []string{"a", "12", "-", "~", "true", "é", `""`, `"a|b"`, `"\"\\"`, `"x\ny"`, strings.Repeat("long ", 30) + "text", `"` + strings.Repeat("q", 140) + `"`}
	damage := []string{"", " ", "|", "\n", "\r", "\t", `"`, `\`, "^", "^{a}", "#", "@", ".", `\u0041`}
	rows := 0
	for range 9000 {
		choice, body := uint8(rng.Uint32()), ""
		width := []int{1, 3, 2}[int(choice)%len(usualHeaders)]
		for range rng.IntN(8) {
			body += strings.Repeat(" ", int(choice>>2&1)*4)
			for k := range width {
				body += cells[rng.IntN(len(cells))] + []string{"|", "\n"}[(k+1)/width]
			}
		}
		for range rng.IntN(3) {
			at := rng.IntN(len(body) + 1)
			body = body[:at] + damage[rng.IntN(len(damage))] + body[min(at+rng.IntN(2), len(body)):]
		}
		rows += checkUsual(t, body, choice)
	}
	if rows < 3000 {
		t.Errorf("only %d rows were usual", rows)
	}
}

func FuzzUsual(f *testing.F) {
	f.Add("a|\"b\\\"|c\"|^\n1|2|3\n", uint8(0b0011_1010))
	f.Add("    -|~\n    x |y\n", uint8(0b0011_1110))
	f.Fuzz(func(t *testing.T, body string, choice uint8) { checkUsual(t, body, choice) })
}
