package repair

import "strings"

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
	line, rest := nextLine(text)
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
		line, rest = nextLine(rest)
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
	first, _ := nextLine(skipBlankLines(b.text))
	if isHeader(first) || startsSection(b.text) {
		return true
	}
	first = strings.TrimLeft(first, " \t")
	return b.labelled() && (startsMember(b.text) || strings.HasPrefix(first, "=") || strings.HasPrefix(first, "## "))
}
