package repair

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// isolate narrows the text to the payload, and reports whether it has exactly one.
func (m *Mended) isolate() (bool, *fault.Error) {
	first, _, _ := strings.Cut(skipBlankLines(m.Text), "\n")
	if isHeader(first) {
		return true, nil
	}
	found, rival, last := survey(m.Text)
	switch {
	case found != nil && rival > 0:
		return false, ambiguous(min(found.line, rival), max(found.line, rival))
	case found != nil:
		return true, m.unfence(found)
	case startsSection(m.Text) || startsMember(m.Text):
		return true, nil
	case last != nil && last.mayHoldPayload() && last.isAllOf(m.Text):
		return true, m.unfence(last)
	}
	ok, err := m.afterProse()
	if !ok && err == nil && last != nil && !last.closed && (last.labelled() || last.language == "") {
		err = fault.AsTruncated(failure(last.line, fault.Truncated, "the input ends in a fence before a payload can be recognised"))
	}
	return ok, err
}

// survey returns the first fenced payload of text, the line of one other payload or 0, and the last
// fenced block of any kind.
func survey(text string) (found *block, rival int, last *block) {
	if startsSection(text) {
		rival = 1
	}
	for n := 1; text != "" && (found == nil || rival == 0); {
		b, rest, fenced := readBlock(text, n)
		read := text[:len(text)-len(rest)]
		switch payload := fenced && b.holdsPayload(); {
		case payload && found == nil:
			found = new(b)
		case rival == 0 && (payload || !fenced && hasFields(read)):
			rival = n
		}
		if fenced {
			last = new(b)
		}
		text, n = rest, n+strings.Count(read, "\n")
	}
	return found, rival, last
}

func (m *Mended) unfence(b *block) *fault.Error {
	m.note(b.line, "the payload is inside a Markdown fence")
	m.Text, m.LinesBefore, m.Fenced, m.Unclosed = b.text, b.before, b.closed, !b.closed
	if b.closed {
		return nil
	}
	m.note(b.line, "the fence is not closed")
	if text := strings.TrimRight(b.text, " \t\r\n"); strings.HasSuffix(text, b.fence) {
		return failure(b.before+1+strings.Count(text, "\n"), fault.MalformedLine, "the closing fence could be part of the last value; put it on a line of its own")
	}
	return nil
}

// afterProse finds a header line that has prose before it. Nothing marks where such a payload
// ends, so it takes the rest of the input.
func (m *Mended) afterProse() (bool, *fault.Error) {
	var start, startLine, at, n int
	for line := range strings.Lines(m.Text) {
		n++
		if isHeader(line) {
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

// unlabelled returns the error for a text without a payload if its last fence may hold one, and otherwise nil.
func unlabelled(text string) *fault.Error {
	_, _, last := survey(text)
	if last == nil || !last.mayHoldPayload() {
		return nil
	}
	return failure(last.line, fault.MissingHeader, "among prose, key=value in a fence could be any language; make GCF profile=generic the first line in the fence, or label it gcf")
}

func ambiguous(first, second int) *fault.Error {
	return failure(second, fault.WrongPayload, "a second payload follows the one at line %d; decode them one at a time", first)
}

func failure(line int, code, format string, args ...any) *fault.Error {
	err := fault.New(code, format, args...)
	err.Line, err.Column = line, 1
	return err
}

// block is the content of a Markdown fence.
type block struct {
	line     int // of the opening fence
	before   int // the number of lines before text
	fence    string
	language string
	text     string
	closed   bool
}

// readBlock reads the block that line n opens, if it opens one. text starts with that line.
func readBlock(text string, n int) (b block, rest string, ok bool) {
	line, rest, _ := strings.Cut(text, "\n")
	b = block{line: n, before: n, text: rest}
	b.fence, b.language = fenceOf(line)
	if b.fence == "" {
		return b, rest, false
	}
	if hasFields(b.language) {
		b.before, b.text = n-1, text[strings.Index(line, b.language):]
	}
	for rest != "" && !b.closed {
		left := len(rest)
		line, rest, _ = strings.Cut(rest, "\n")
		if closing, after := fenceOf(line); after == "" && strings.HasPrefix(closing, b.fence) {
			b.text, b.closed = b.text[:len(b.text)-left], true
		}
	}
	return b, rest, true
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

func (b *block) labelled() bool { return strings.EqualFold(b.language, "gcf") }

// holdsPayload reports whether b is GCF. Without a label, key=value could be any language.
func (b *block) holdsPayload() bool {
	first, _, _ := strings.Cut(skipBlankLines(b.text), "\n")
	if isHeader(first) || startsSection(b.text) {
		return true
	}
	first = strings.TrimLeft(first, " \t")
	return b.labelled() && (startsMember(b.text) || strings.HasPrefix(first, "=") || strings.HasPrefix(first, "## "))
}

// mayHoldPayload reports whether b is GCF if nothing suggests another language.
func (b *block) mayHoldPayload() bool { return b.language == "" && startsMember(b.text) }

// isAllOf reports whether text, which b is in, has only blank lines around it.
func (b *block) isAllOf(text string) bool {
	rest := skipBlankLines(text)
	line := 1 + strings.Count(text[:len(text)-len(rest)], "\n")
	_, after, _ := readBlock(rest, line)
	return line == b.line && strings.TrimSpace(after) == ""
}
