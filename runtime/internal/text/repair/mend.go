package repair

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// Mended is a payload that has been taken out of its input. Its lines are those of the input, in
// order and without a gap.
type Mended struct {
	Text string
	// LinesBefore is the number of input lines before the first one; -1 if a header was added
	// above the first.
	LinesBefore int
	// ColumnsBefore is the indentation that was taken off the body.
	ColumnsBefore int
	// Unclosed says that the input ends inside a fence.
	Unclosed bool
	// Fenced says that a closing fence ends the payload.
	Fenced bool
	// JSON says that the payload is JSON under a header. The parser notes that repair.
	JSON    bool
	Repairs []Repair
}

func (m *Mended) note(line int, problem string) {
	m.Repairs = append(m.Repairs, Repair{Line: line, Problem: problem})
}

// Mend finds the payload in input. If there is none to be found, it returns input for the grammar
// to refuse.
func Mend(input string) (Mended, *fault.Error) {
	m := Mended{Text: input}
	if rest, ok := strings.CutPrefix(input, "\uFEFF"); ok {
		m.Text = rest
		m.note(1, "the input starts with a byte order mark")
	}
	found, err := m.isolate()
	if !found && (err == nil || err.Truncated) {
		isJSON, failed := m.isolateJSON()
		if isJSON {
			return m, failed
		}
		err = cmp.Or(err, unlabelled(m.Text), failed)
	}
	if !found || err != nil {
		return m, err
	}
	if rest := skipBlankLines(m.Text); len(rest) < len(m.Text) {
		m.note(m.LinesBefore+1, "blank lines stand before the payload")
		m.advance(rest)
	}
	first, body, terminated := strings.Cut(m.Text, "\n")
	line, start, headed := strings.TrimLeft(first, " \t"), m.LinesBefore+1, isHeader(first)
	if !headed {
		m.note(start, "the header line is missing")
		body, terminated = m.Text, true
		m.LinesBefore--
	}
	body, m.ColumnsBefore = dedent(body)
	if len(line) < len(first) {
		m.note(start, "the payload is indented")
	} else if m.ColumnsBefore > 0 {
		m.note(start+1, "the payload is indented")
	}
	if headed {
		line = m.withProfile(line, body)
	} else {
		line = headerFor(profileOf(nil, body), "")
	}
	if line != "" && !strings.Contains(strings.ToLower(first), "profile=") && !strings.Contains(line, header.ReferencesField+"=") {
		mark, certain := lostMark(body)
		if mark != "" && !certain {
			return m, failure(start, fault.MissingHeader, "without its header the payload may or may not have references; start it with GCF profile=generic, and refs=%s if it has", mark)
		} else if mark != "" {
			m.note(start, "the payload has references, which its header must declare")
			line += " " + header.ReferencesField + "=" + mark
		}
	}
	switch {
	case line == "":
		err := failure(start, fault.MissingProfile, "nothing shows which profile is meant; start with GCF profile=generic or GCF profile=graph")
		if m.Unclosed || !strings.HasSuffix(m.Text, "\n") {
			fault.AsTruncated(err)
		}
		return m, err
	case !terminated:
		m.Text = line
	case line != first || m.ColumnsBefore > 0:
		m.Text = line + "\n" + body
	}
	return m, nil
}

// advance drops the whole lines that stand before rest, which is the end of the text.
func (m *Mended) advance(rest string) {
	m.LinesBefore += strings.Count(m.Text[:len(m.Text)-len(rest)], "\n")
	m.Text = rest
}

// withProfile returns the header line with the profile as its first field, or "" if that is unknown.
func (m *Mended) withProfile(line, body string) string {
	const key = "profile"
	fields := strings.TrimPrefix(line, header.Magic)
	words := strings.Fields(fields)
	i := slices.IndexFunc(words, func(word string) bool { return strings.HasPrefix(word, key+"=") })
	if i == 0 {
		return line
	}
	if i < 0 {
		i = slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word[:min(len(word), len(key)+1)], key+"=") })
	}
	if i < 0 {
		m.note(m.LinesBefore+1, "the header has no profile")
		return headerFor(profileOf(words, body), fields)
	}
	name, profile, _ := strings.Cut(words[i], "=")
	if name != key {
		m.note(m.LinesBefore+1, "the name "+fault.Excerpt(name)+" stands for "+key)
	}
	if i > 0 {
		m.note(m.LinesBefore+1, "the profile is not the first field of the header")
	}
	return header.Prefix + profile + " " + strings.Join(slices.Delete(words, i, i+1), " ")
}

func headerFor(profile, fields string) string {
	if profile == "" {
		return ""
	}
	return header.Prefix + profile + fields
}

// dedent takes the indentation of the first line, which in a valid body is none, off every line.
// If one lacks it, the indentation is not uniform and stays.
func dedent(body string) (string, int) {
	first, _ := nextContent(body)
	indent := indentOf(first)
	if indent == "" {
		return body, 0
	}
	var b strings.Builder
	b.Grow(len(body))
	for line := range strings.Lines(body) {
		rest, ok := strings.CutPrefix(line, indent)
		// A last line of backticks alone is a truncated closing fence.
		if !ok && isContent(line) && strings.Trim(line, "`~") != "" {
			return body, 0
		}
		b.WriteString(rest)
	}
	return b.String(), len(indent)
}
