package fit

import (
	"math"
	"sync"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// This file fits a recorded value into a number of tokens. It keeps as many whole rows of the
// largest list as fit; where that is not enough, it shortens what is longest. Each try is printed in
// full and counted, so the result fits in any layout and under any counter.

const option = fault.Option("gcf.Budget")

// fitter holds the tries for one value.
type fitter struct {
	config.Budget
	w    *record.Writer // takes a shortened value, and prints
	root *record.Level
	head string
	list list

	*texts
	tokens  int // of the latest try
	longest int // in bytes
	least   int // of the smallest that could be sent
	err     *fault.Error
}

// texts are the latest try, and the latest that fitted.
type texts struct {
	text, best []byte
	usage      memory.Usage
}

var spareTexts = sync.Pool{New: func() any { return new(texts) }}

func (t *texts) release(used int) {
	if t.usage.Keep(used, cap(t.text)+cap(t.best)) {
		spareTexts.Put(t)
	}
}

// Payload is record.Print within the budget of c.
func Payload(dst []byte, head string, root *record.Level, c *config.Config) ([]byte, *fault.Error) {
	f := fitter{Budget: c.Budget, w: record.New(c), root: root, head: head, list: largestList(root), least: math.MaxInt}
	f.texts = spareTexts.Get().(*texts)
	defer record.Release(f.w)
	defer func() { f.release(f.longest) }()
	if err := f.check(); err != nil {
		return dst, err
	}
	switch {
	case !f.Limited:
		f.Tokens, f.Count = math.MaxInt, func([]byte) int { return 0 }
	case f.Count == nil:
		f.Count = f.estimate
	}
	switch {
	case f.fit():
		return append(dst, f.best...), nil
	case f.err != nil:
		return dst, f.err
	}
	return dst, fault.New(fault.LimitExceeded, "the budget of %d tokens is too small for any of the value, which takes %d at least; give %s more", f.Tokens, f.least, option)
}

// estimate is the default counter. If the start of a long text exceeds the budget, it takes the rest to be alike.
func (f *fitter) estimate(text []byte) int {
	const manyBytesPerToken = 4
	if f.least == math.MaxInt && len(text) <= f.Tokens {
		return len(text) // a token is at least a byte, so the first try fits and there is no other
	}
	if enough := max(f.Tokens, 1000); len(text)/manyBytesPerToken > enough {
		start := text[:manyBytesPerToken*enough]
		if tokens := HighEstimate(start); tokens > f.Tokens {
			return int(float64(tokens) * float64(len(text)) / float64(len(start)))
		}
	}
	return min(HighEstimate(text), len(text))
}

func (f *fitter) check() *fault.Error {
	switch {
	case f.Limited && f.Tokens <= 0:
		return fault.New(fault.LimitExceeded, "the budget of %d tokens is too small for the header; give %s a positive one", f.Tokens, option)
	case f.Offset != 0 && f.list.node == nil:
		return fault.New(fault.OutOfRange, "the value has no list for the offset %d; leave the offset out", f.Offset)
	case f.Offset < 0 || f.Offset > f.list.len():
		return fault.New(fault.OutOfRange, "the offset %d is outside the list, which has %d rows", f.Offset, f.list.len())
	}
	return nil
}

// fit reports whether some try fitted. The last that did is the one to send.
func (f *fitter) fit() bool {
	left := f.list.len() - f.Offset
	if f.tryRows(left) {
		return true
	}
	if left > 1 && f.Limited {
		// Rows are mostly alike, so two guesses from their mean come close.
		guess := f.share(left)
		if guess > 1 && guess < left {
			f.tryRows(guess)
			guess = f.share(guess)
		}
		if Boundary(guess-1, left-2, func(n int) bool { return f.tryRows(n + 1) }) >= 0 {
			return true
		}
	}
	return f.Limited && (f.shortenAround(left) || f.shorten(min(left, 1), false) >= 0)
}

// share returns how many rows would fit if they cost what those of the latest try did.
func (f *fitter) share(rows int) int {
	return int(min(float64(rows)*float64(f.Tokens)/float64(max(f.tokens, 1)), float64(f.list.len())))
}

// shortenAround keeps whole rows for about half of the budget, and shortens the members around them.
func (f *fitter) shortenAround(left int) bool {
	rows := f.rowsForHalf(left)
	if rows == 0 {
		return false
	}
	limit := f.shorten(rows, true)
	if limit < 0 {
		return false
	}
	return Boundary(0, left-rows, func(n int) bool { return f.tryShortened(limit, rows+n, true) }) >= 0
}

// rowsForHalf returns how many rows take half of the room, which is what the budget leaves when the
// members around them are as short as they get with their totals and cursors.
func (f *fitter) rowsForHalf(left int) int {
	const shortest = 1
	if left == 0 || !f.tryShortened(shortest, 0, true) {
		return 0
	}
	around := f.tokens
	half := (f.Tokens - around) / 2
	fits := func(rows int) bool { return f.tryShortened(shortest, rows, true) && f.tokens-around <= half }
	if fits(left) {
		return left
	}
	guess := int(float64(left) * float64(half) / float64(max(f.tokens-around, 1)))
	return 1 + Boundary(guess-1, left-2, func(n int) bool { return fits(n + 1) })
}

// shorten returns the highest limit at which the value fits with so many rows, or -1. The limits that
// it tries are 4% apart, since to find the very last byte would double the tries.
func (f *fitter) shorten(rows int, wholeRows bool) (limit int) {
	const perItem = 32 // a limit of this many times its cells shortens nothing
	most := 0
	for l := f.root; l != nil; l = l.Down {
		most = max(most, len(l.Buf), min(len(l.Cells), math.MaxInt32/perItem)*perItem)
	}
	step := Boundary(stepOf(f.Tokens/8), stepOf(most)+1, func(step int) bool { return f.tryShortened(limitOf(step), rows, wholeRows) })
	if step < 0 {
		return -1
	}
	return limitOf(step)
}

const stepsPerDoubling = 16

func stepOf(limit int) int { return int(stepsPerDoubling * math.Log2(float64(limit)+1)) }

func limitOf(step int) int {
	return int(min(math.Exp2(float64(step)/stepsPerDoubling), math.MaxInt32)) - 1
}

// tryRows tries the value with so many rows of its list.
func (f *fitter) tryRows(rows int) bool {
	defer f.list.show(f.Offset, rows)()
	return f.try(f.root, rows, nil)
}

func (f *fitter) tryShortened(limit, rows int, wholeRows bool) bool {
	restore := f.list.show(f.Offset, rows)
	s := shortener{w: f.w, limit: limit, list: &f.list, wholeRows: wholeRows}
	record.Reset(f.w)
	s.write(f.root, record.Root, 0)
	restore()
	root, _ := record.Record(f.w) // no larger or deeper than the record that it comes from
	return f.try(root, rows, s.losses)
}

// try prints root, and reports whether it fits.
func (f *fitter) try(root *record.Level, rows int, losses []loss) bool {
	head := f.head
	if cut := (header.Cut{Offset: f.Offset, Rows: rows, Total: f.list.len(), Shortened: len(losses) > 0}); cut.Shortened || rows < cut.Total {
		head = f.explain(cut, losses)
	}
	f.tokens = math.MaxInt
	f.text, f.err = record.Print(f.w, f.text[:0], head, root)
	if f.err != nil {
		return false
	}
	f.tokens, f.longest = f.Count(f.text), max(f.longest, len(f.text))
	if rows > 0 || f.Offset == f.list.len() {
		f.least = min(f.least, f.tokens)
	}
	if f.tokens > f.Tokens {
		return false
	}
	f.text, f.best = f.best, f.text
	return true
}
