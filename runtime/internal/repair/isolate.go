package repair

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// isolate narrows the text to the payload, and reports whether it has exactly one.
func (m *Mended) isolate() (bool, *fault.Error) {
	first, _ := nextLine(skipBlankLines(m.Text))
	if isHeader(first) {
		return true, nil
	}
	if blocks := payloadBlocks(m.Text); len(blocks) > 0 {
		if len(blocks) > 1 {
			return false, ambiguous(blocks[0].line, blocks[1].line)
		}
		b := blocks[0]
		m.note(b.line, "the payload is inside a Markdown fence")
		if m.Text, m.LinesBefore, m.Unclosed = b.text, b.line, !b.closed; m.Unclosed {
			m.note(b.line, "the fence is not closed")
		}
		return true, nil
	}
	if startsSection(m.Text) || startsMember(m.Text) {
		return true, nil
	}
	return m.afterProse()
}

// afterProse finds a header line that has prose before it. Nothing marks where such a payload
// ends, so it takes the rest of the input.
func (m *Mended) afterProse() (bool, *fault.Error) {
	var start, startLine, at, n int
	for line := range strings.Lines(m.Text) {
		if n++; isHeader(line) {
			if startLine > 0 {
				return false, ambiguous(startLine, n)
			}
			start, startLine = at, n
		}
		at += len(line)
	}
	if startLine > 0 {
		m.note(1, "other text stands before the header")
		m.advance(m.Text[start:])
	}
	return startLine > 0, nil
}

func ambiguous(first, second int) *fault.Error {
	err := fault.New(fault.WrongPayload, "a second payload follows the one at line %d; decode them one at a time", first)
	err.Line, err.Column = second, 1
	return err
}

// block is the content of a Markdown fence.
type block struct {
	line   int // of the opening fence
	text   string
	closed bool
}

// payloadBlocks returns the first two fenced blocks of text that hold GCF.
func payloadBlocks(text string) (blocks []block) {
	for n := 1; text != "" && len(blocks) < 2; n++ {
		var line string
		line, text = nextLine(text)
		fence, language := fenceOf(line)
		if fence == "" {
			continue
		}
		b := block{line: n, text: text}
		for text != "" && !b.closed {
			left := len(text)
			line, text = nextLine(text)
			if closing, rest := fenceOf(line); rest == "" && strings.HasPrefix(closing, fence) {
				b.text, b.closed = b.text[:len(b.text)-left], true
			}
			n++
		}
		first, _ := nextLine(skipBlankLines(b.text))
		if isHeader(first) || startsSection(b.text) || strings.EqualFold(language, "gcf") && startsMember(b.text) {
			blocks = append(blocks, b)
		}
	}
	return blocks
}

// fenceOf splits a line that is a fence into its backticks or tildes and what follows them.
func fenceOf(line string) (fence, language string) {
	line = strings.TrimSpace(line)
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return "", ""
	}
	rest := strings.TrimLeft(line, line[:1])
	if strings.Contains(rest, "`") {
		return "", "" // code within a line
	}
	return line[:len(line)-len(rest)], strings.TrimSpace(rest)
}
