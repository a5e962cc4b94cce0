package estimate

import (
	"strings"
	"unicode/utf8"
)

const marks = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"

// class is a set of bytes that lead to the same state. Each mark is one, numbered as in marks.
type class uint8

const (
	tab = class(len(marks)) + iota
	space
	newline
	digit
	small
	capital
	wideLetter // the first byte of a character outside ASCII
	wideSymbol // the same, where that is mostly not a letter; or a control character
	wideRest
	classCount
)

func classOf(c byte) class {
	switch mark := strings.IndexByte(marks, c); {
	case mark >= 0:
		return class(mark)
	case c == '\t':
		return tab
	case c == ' ':
		return space
	case c == '\n', c == '\r':
		return newline
	case '0' <= c && c <= '9':
		return digit
	case 'a' <= c && c <= 'z':
		return small
	case 'A' <= c && c <= 'Z':
		return capital
	case c < utf8.RuneSelf, c == 0xC2, c == 0xE2, c >= 0xEF:
		return wideSymbol
	case utf8.RuneStart(c):
		return wideLetter
	}
	return wideRest
}

// builder makes the states of a machine. Each starts as a copy of fresh, in which every byte begins
// a piece, and then gets the steps that continue its own piece.
type builder struct {
	margins
	fresh *state
}

func newMachine(extra margins) *machine {
	b := builder{extra, new(state)}
	for c := range classCount {
		b.fresh[c] = step{next: new(state), price: token}
	}
	b.fresh[wideSymbol].next = b.fresh
	b.fresh[wideRest] = step{next: b.fresh, weight: token / pairScale}
	for c := range wideSymbol {
		*b.after(c) = *b.fresh
	}
	b.after(wideLetter)[wideRest].next = b.after(wideLetter)
	b.words()
	b.numbers()
	b.runs()
	b.leads()
	b.whiteSpace()

	m := &machine{start: b.fresh}
	for c := range m.classes {
		m.classes[c] = classOf(byte(c))
	}
	m.priceLetters()
	m.priceScripts(extra.rare)
	return m
}

func (b builder) newState() *state { return new(*b.fresh) }

// after returns the state in which a byte of class c is all of the piece so far.
func (b builder) after(c class) *state { return b.fresh[c].next }

func (b builder) numbers() {
	one := b.after(digit)
	b.startWords(one, token, inHash, inHashCapitals)
	three := new(*one)
	two := new(*one)
	two[digit] = step{next: three}
	one[digit] = step{next: two}
}

func (b builder) whiteSpace() {
	b.startWords(b.after(space), 0, afterSpace, inCapitals)
	b.after(space)[wideSymbol].price = 0
	b.after(tab)[newline].price = 0
	b.after(newline)[newline].price = token / 32
	b.indent(space, b.run/4)
	b.indent(tab, b.run)
}

// indent prices a run of c. Its last byte belongs to the next piece, and all the others are one token.
func (b builder) indent(c class, each int32) {
	one := b.after(c)
	many := new(*one)
	for next := range many {
		many[next].price += token
	}
	many[newline] = step{next: b.after(newline)}
	many[c] = step{next: many, price: each}
	one[c] = step{next: many}
}
