// Package lenient takes a payload out of what a model wrote around it, and mends its header and
// indentation. The parser and the reader deal with the forms inside the payload.
//
// It never changes a payload that is valid as it stands, and refuses where it would have to guess.
package lenient

import (
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// Reading is the only config.Lenience.
type Reading struct{}

// Unwrap finds the payload in input. If there is none to be found, it returns input for the grammar to refuse.
func (Reading) Unwrap(input string) (config.Unwrapped, *fault.Error) {
	var p payload
	text, marked := strings.CutPrefix(input, "\uFEFF")
	if marked {
		p.note(1, "the input starts with a byte order mark")
	}
	b, err := find(text)
	if b == nil || err != nil {
		return config.Unwrapped{Text: text}, err
	}
	p.Text, p.LinesBefore = skipBlankLines(b.text), b.before
	p.LinesBefore += strings.Count(b.text[:len(b.text)-len(p.Text)], "\n")
	p.Fenced, p.Unclosed = b.closed, b.fence != "" && !b.closed
	if b.thought > 0 {
		p.note(b.thought, "thinking stands before the payload")
	}
	if b.fence != "" {
		p.note(b.line, "the payload is inside a Markdown fence")
	} else if b.afterProse {
		p.note(1, "other text stands before the payload")
	}
	if p.LinesBefore > b.before {
		p.note(b.before+1, "blank lines stand before the payload")
	}
	if json := strings.TrimLeft(p.Text, " \t"); startsJSON(json) {
		// The parser reads JSON below a header, and notes that repair.
		p.Text = header.GenericLine + strings.Repeat(" ", len(p.Text)-len(json)) + json
		p.LinesBefore--
	} else {
		err = p.mend()
	}
	return p.Unwrapped, err
}

// payload is the result of Unwrap while it is being made.
type payload struct{ config.Unwrapped }

func (p *payload) note(line int, problem string) {
	p.Repairs = append(p.Repairs, config.Repair{Line: line, Problem: problem})
}

// mend gives the text a header that starts with its profile, and a body at the margin.
func (p *payload) mend() *fault.Error {
	first, body, terminated := strings.Cut(p.Text, "\n")
	line, start := strings.TrimLeft(first, " \t"), p.LinesBefore+1
	indented := len(line) < len(first)
	if !isHeader(first) {
		p.note(start, "the header line is missing")
		line, body, terminated = "", p.Text, true
		p.LinesBefore--
	}
	body, p.ColumnsBefore = dedent(body)
	if indented {
		p.note(start, "the payload is indented")
	} else if p.ColumnsBefore > 0 {
		p.note(start+1, "the payload is indented")
	}
	line, err := p.withProfile(line, body, start)
	switch {
	case err != nil:
		err.Truncated = p.Unclosed || !strings.HasSuffix(p.Text, "\n")
	case !terminated:
		p.Text = line
	case line != first || p.ColumnsBefore > 0:
		p.Text = line + "\n" + body
	}
	return err
}

// withProfile returns header line n, which may be empty, with the profile as its first field.
func (p *payload) withProfile(line, body string, n int) (string, *fault.Error) {
	const key = "profile="
	fields := strings.Fields(strings.TrimPrefix(line, header.Magic))
	i := slices.IndexFunc(fields, func(field string) bool { return strings.HasPrefix(strings.ToLower(field), key) })
	var profile string
	switch {
	case i == 0 && strings.HasPrefix(fields[0], key):
		return line, nil
	case i >= 0:
		p.note(n, "the header does not start with "+header.Prefix)
		_, profile, _ = strings.Cut(fields[i], "=")
		fields = slices.Delete(fields, i, i+1)
	case hasDefinition(body):
		return "", failure(n, fault.MissingHeader, "the payload seems to have references, which only its header can declare; start it with that")
	default:
		if line != "" {
			p.note(n, "the header has no profile")
		}
		profile = profileOf(fields, body)
	}
	if profile == "" {
		return "", failure(n, fault.MissingProfile, "nothing shows which profile is meant; start with GCF profile=generic or GCF profile=graph")
	}
	return strings.Join(slices.Insert(fields, 0, header.Prefix+profile), " "), nil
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

func failure(line int, code, format string, args ...any) *fault.Error {
	err := fault.New(code, format, args...)
	err.Line, err.Column = line, 1
	return err
}
