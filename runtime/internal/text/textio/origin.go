package textio

import "github.com/gcfgen/gcfgen/runtime/internal/fault"

// Origin leads from a text back to the input that it is a part of.
type Origin struct {
	// LinesBefore is the number of input lines before the first one of the text.
	LinesBefore int

	columnsBefore   int // the indentation that the lines of the body have lost
	gapAt, gapLines int // a stream has dropped that many lines before that offset
}

// Place points err at the place in the input of an offset of text.
func (o *Origin) Place(err *fault.Error, text string, offset int) *fault.Error {
	err = o.shift(fault.At(err, text, offset))
	if offset >= o.gapAt {
		err.Line += o.gapLines
	}
	return err
}

// shift moves err from its line and column in the text to those in the input.
func (o *Origin) shift(err *fault.Error) *fault.Error {
	if err.Line > 1 {
		err.Column += o.columnsBefore
	}
	err.Line = max(err.Line+o.LinesBefore, 1)
	return err
}

// Locate points err at an offset of the text.
func (t *Text) Locate(err *fault.Error, offset int) *fault.Error {
	return t.Place(err, t.Padded, offset)
}
