// Package estimate says how many o200k_base tokens a text takes, without that tokenizer's vocabulary.
//
// The tokenizer first cuts a text into pieces, and no token spans two of them: a word with the space
// or mark before it, up to three digits, a run of marks with the space before it and the line break
// after it, or white space. A mark is any ASCII punctuation. So {"user_id":1234} is cut into
//
//	{"  user  _id  ":  123  4  }
//
// A state machine makes the same cuts. It charges a token for each piece, and for each further byte
// the chance that the piece falls apart there.
package estimate

import (
	"sync"

	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
)

// token is the price of one token. Prices are whole numbers so that every machine gets the same sum.
const token = 1000

// pairScale is one token in machine.pairs.
const pairScale = 50

var likely, high lazyMachine

// lazyMachine needs no initializer, which would link this package into programs that never call it.
type lazyMachine struct {
	once  sync.Once
	built *machine
}

func (l *lazyMachine) with(extra margins) *machine {
	l.once.Do(func() { l.built = newMachine(extra) })
	return l.built
}

// Tokens returns about the number of tokens in text, as often too high as too low.
func Tokens(text string) int {
	return int((likely.with(margins{keyDiscount: 60}).price(text) + token/2) / token)
}

// High returns a number of tokens for keeping to a budget. Without a vocabulary it cannot tell a common
// word from a drug's name or a strand of DNA, so it prices every word as if its letters were random.
func High(text []byte) int {
	price := high.with(margins{chance: 20, run: 50, rare: true}).price(rawmem.String(text))
	// For hashes the prices are about right on average, so they need a margin of their own.
	return int((price + price/32 + token - 1) / token)
}

// margins are how a machine departs from the average prices.
type margins struct {
	keyDiscount int32 // percent, off the chance that a word of a key falls apart
	chance      int32 // percent, on the chance that a word falls apart
	run         int32 // on each mark after the first of a token
	rare        bool  // no word is taken to be in the vocabulary
}

type machine struct {
	start   *state
	classes [256]class
	// pairs prices a byte and the next: two letters, or the start of a wide character.
	pairs [256][256]uint8
}

type state [classCount]step

// step is what a byte does. It costs price, and weight times the entry of pairs that it ends.
type step struct {
	next          *state
	price, weight int32
}

func (m *machine) price(text string) (sum int64) {
	at, last := m.start, byte(0)
	for i := range len(text) {
		c := text[i]
		s := &at[m.classes[c]]
		sum += int64(s.price + s.weight*int32(m.pairs[last][c]))
		at, last = s.next, c
	}
	return sum
}
