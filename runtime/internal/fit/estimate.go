package fit

import (
	"slices"
	"sync"
	"unicode"

	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// This file says how many o200k_base tokens a text takes, without that tokenizer's vocabulary.
//
// The tokenizer first cuts a text into pieces, and no token spans two of them: a word with the space
// or mark before it, up to three digits, a run of marks with the space before it and the line break
// after it, or white space. A mark is any ASCII punctuation. So {"user_id":1234} is cut into
//
//	{"  user  _id  ":  123  4  }
//
// The rules in pieces.go make the same cuts. They charge a token for each piece, and for each further byte
// the chance that the piece falls apart there. For speed they are run once, into a table.

// token is the price of one token. Prices are whole numbers so that every machine gets the same sum.
const token = 1000

// Estimate returns about the number of tokens in text, as often too high as too low.
func Estimate(text string) int { return int((likely.price(text, false) + token/2) / token) }

// HighEstimate returns a number of tokens for keeping to a budget. Without a vocabulary it cannot tell a common
// word from a drug's name or a strand of DNA, so it prices every word as if its letters were random.
func HighEstimate(text []byte) int {
	price := high.price(memory.String(text), true)
	// For hashes the prices are about right on average, so they need a margin of their own.
	return int((price + price/32 + token - 1) / token)
}

var likely, high priceTable

// priceTable has the step that each byte takes from each piece.
type priceTable struct {
	once  sync.Once
	steps []transition // 256 for each piece, and first those of the empty one
	// pairs prices a byte and the next, in 50ths of a token: two letters, or the start of a wide character.
	pairs [1 << 16]uint8
}

// transition costs price, and weight times the entry of pairs that its byte ends.
type transition struct {
	price, weight int16
	next          uint32 // where the steps of the next piece start
}

// pairOf returns the index of two bytes in priceTable.pairs.
func pairOf(first, second byte) uint16 { return uint16(first) | uint16(second)<<8 }

// step takes the second byte of a pair from the piece whose steps start at an index.
func (t *priceTable) step(at uint32, pair uint16) (next uint32, price int64) {
	s := &t.steps[at+uint32(pair>>8)]
	return s.next, int64(s.price) + int64(s.weight)*int64(t.pairs[pair])
}

// price reads the two halves of a text side by side, which is nearly twice as fast, since each step must wait
// for the one before it. The second half starts at the empty piece. That is put right by going
// on from the end of the first until both are at the same piece, mostly within a word.
func (t *priceTable) price(text string, cautious bool) int64 {
	t.once.Do(func() { t.fill(cautious) })
	if text == "" {
		return 0
	}
	first, sum := t.step(0, pairOf(0, text[0]))
	var second, mistaken uint32
	var a, b int64
	pairs := len(text) - 1
	half := pairs / 2
	for i := range half {
		first, a = t.step(first, memory.PairAt(text, i))
		second, b = t.step(second, memory.PairAt(text, half+i))
		sum += a + b
	}
	for i := half; i < 2*half && first != mistaken; i++ {
		first, a = t.step(first, memory.PairAt(text, i))
		mistaken, b = t.step(mistaken, memory.PairAt(text, i))
		sum += a - b
	}
	if first == mistaken {
		first = second
	}
	if pairs%2 != 0 {
		_, a = t.step(first, memory.PairAt(text, pairs-1))
		sum += a
	}
	return sum
}

// alikeBytes are the ranges within which the rules tell no bytes apart.
var alikeBytes = [][2]int{{0, 8}, {0x0E, 0x1F}, {'0', '9'}, {'A', 'Z'}, {'a', 'z'}, {0x80, 0xBF}, {0xC3, 0xE1}, {0xE3, 0xEE}, {0xEF, 0xFF}}

// fill follows the rules to every piece that they can reach.
func (t *priceTable) fill(cautious bool) {
	r, pieces, numbers := rules{cautious, markTokens()}, []piece{{}}, map[piece]uint32{{}: 0}
	for i := 0; i < len(pieces); i++ {
		var steps [256]transition
		for c := range 256 {
			if slices.ContainsFunc(alikeBytes, func(run [2]int) bool { return run[0] < c && c <= run[1] }) {
				steps[c] = steps[c-1]
				continue
			}
			next, cost := r.follow(pieces[i], byte(c))
			if _, known := numbers[next]; !known {
				numbers[next], pieces = uint32(len(pieces)*len(steps)), append(pieces, next)
			}
			steps[c] = transition{int16(cost.base), int16(cost.weight+25) / 50, numbers[next]}
		}
		t.steps = append(t.steps, steps[:]...)
	}
	for first, row := range letterPairs {
		for second, tenths := range []byte(row) {
			for _, cases := range []string{"aa", "Aa", "AA"} {
				t.pairs[pairOf(cases[0]+byte(first), cases[1]+byte(second))] = 5 * (tenths - '0')
			}
		}
	}
	// Characters share their first two bytes in runs of 1, 64 or 4096.
	for c := rune(0x80); c <= unicode.MaxRune; c += 1 << (6 * (len(string(c)) - 2)) {
		t.pairs[pairOf(string(c)[0], string(c)[1])] = uint8(characterPrice(c, cautious) / 2)
	}
}
