package lenient

import (
	"cmp"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/decode/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// A reply is thinking, prose and one payload. Thinking is dropped whatever it holds. Prose is dropped
// only if none of it looks like data, which could be a correction or the rest of the payload.

// block is a part of a reply that may be its payload: the content of a Markdown fence, a JSON value,
// or GCF without a fence, which takes the rest of the input.
type block struct {
	text   string
	line   int // where it opens
	before int // the number of lines before text

	fence, language string
	closed          bool

	afterProse bool
	thought    int // the line where the thinking before it ends, or 0
}

// search is what is known of a reply since its last thinking. Each number is a line, or 0 for none.
type search struct {
	found    *block
	open     bool // found has no mark for its end
	prose    bool
	thought  int
	second   int // another payload, or any fence after the first
	stray    int // data outside the payload
	mention  int // JSON in a sentence before the payload
	jsonLine int // where JSON last ended; the rest of that line is prose
	cut      int // a fence that is not closed
}

// find returns the one payload of a reply, or nil.
func find(text string) (*block, *fault.Error) {
	// A valid payload may hold anything, also fences and tags.
	if first, _, _ := strings.Cut(skipBlankLines(text), "\n"); isHeader(first) {
		return &block{text: text, line: 1}, nil
	}
	var s search
	for n, line := 1, ""; text != ""; {
		// One line may take many steps, so its end is sought only once.
		if line == "" {
			line, _, _ = strings.Cut(text, "\n")
		}
		rest, err := s.step(text, line, n)
		if err != nil {
			return nil, err
		}
		read := text[:len(text)-len(rest)]
		text, line, n = rest, line[min(len(read), len(line)):], n+strings.Count(read, "\n")
	}
	return s.found, s.verdict()
}

// step reads the line, the fence, the JSON or the thinking that text starts with, in line n.
func (s *search) step(text, line string, n int) (rest string, _ *fault.Error) {
	rest = strings.TrimPrefix(text[len(line):], "\n")
	content, here := strings.TrimSpace(line), block{text: text, line: n, before: n - 1}
	at, tag := thinkingTag(line)
	fence, _ := fenceOf(line)
	switch {
	case content == "":
	case s.open && strings.HasPrefix(content, tag) && isClosing(tag):
		// That was a draft. Were it a cell, the members after it must not pass for a payload, hence prose.
		*s = search{thought: n, prose: true}
		return text[at+len(tag):], nil
	case s.open:
		if fence != "" || hasFields(line) {
			s.add(here)
		}
	case fence != "":
		return s.fenced(here), nil
	case hasFields(line), s.found == nil && (isHeader(line) || !s.prose && startsGCF(text, tag)):
		s.open = true
		s.add(here)
	case s.jsonLine != n && startsJSON(text[len(indentOf(line)):]):
		return s.json(here), nil
	case isClosing(tag):
		// Some models get the opening tag in their prompt, so their reply has only this one.
		*s = search{thought: n}
		return text[at+len(tag):], nil
	case tag != "":
		s.readProse(line[:at], n)
		inside, after, closed := strings.Cut(text[at:], tag[:1]+"/"+tag[1:])
		if !closed {
			return "", fault.AsTruncated(failure(n, fault.Truncated, "the input ends inside %s, before the answer", tag))
		}
		s.thought = n + strings.Count(inside, "\n")
		return after, nil
	default:
		s.readProse(line, n)
	}
	return rest, nil
}

func (s *search) add(b block) {
	if s.found != nil {
		s.second = cmp.Or(s.second, b.line)
		return
	}
	b.afterProse, b.thought = s.prose || b.line > 1 && s.thought == 0, s.thought
	s.found = &b
}

// fenced reads the fence that b starts with, and returns what follows it.
func (s *search) fenced(b block) (rest string) {
	line, rest, _ := strings.Cut(b.text, "\n")
	b.fence, b.language = fenceOf(line)
	if hasFields(b.language) {
		b.text = b.text[strings.Index(line, b.language):]
	} else {
		// The input may end in the line of the fence, and an error must not point beyond that.
		b.text, b.before = rest, b.before+strings.Count(b.text[:len(b.text)-len(rest)], "\n")
	}
	for rest != "" && !b.closed {
		left := len(rest)
		line, rest, _ = strings.Cut(rest, "\n")
		if closing, after := fenceOf(line); after == "" && strings.HasPrefix(closing, b.fence) {
			b.text, b.closed = b.text[:len(b.text)-left], true
		}
	}
	if !b.closed {
		s.cut = b.line
	}
	if s.found != nil || b.isMarked() || b.language == "" && startsMember(b.text) {
		s.add(b)
	} else {
		s.prose = true
	}
	return rest
}

// isMarked reports whether a fenced block shows itself to be a payload. key=value alone could be any language.
func (b *block) isMarked() bool {
	first, _, _ := strings.Cut(skipBlankLines(b.text), "\n")
	return strings.EqualFold(b.language, "gcf") || isHeader(first) || startsSection(b.text) || startsJSON(strings.TrimSpace(b.text))
}

// json reads the JSON that b starts with, and returns what follows it.
func (s *search) json(b block) (rest string) {
	if length := parser.JSONLen(b.text); length > 0 {
		b.text, rest = b.text[:length]+"\n", b.text[length:]
	}
	s.jsonLine = b.line + strings.Count(strings.TrimSuffix(b.text, "\n"), "\n")
	// Without a string in it, and with words after it, it is something like the footnote [1].
	if after := strings.TrimLeft(rest, " \t\r"); after == "" || after[0] == '\n' || strings.ContainsAny(b.text, `"':`) {
		s.add(b)
	} else {
		s.prose = true
	}
	return rest
}

func (s *search) readProse(line string, n int) {
	line = strings.TrimSpace(line)
	s.prose = s.prose || line != ""
	switch {
	case line == "":
	case isData(line), s.found != nil && (mayContinue(line) || mentionsJSON(line)):
		s.stray = cmp.Or(s.stray, n)
	case mentionsJSON(line):
		s.mention = n
	}
}

// verdict returns what stands in the way of taking the block that was found.
func (s *search) verdict() *fault.Error {
	b := s.found
	if b != nil && startsJSON(strings.TrimSpace(b.text)) {
		s.stray = cmp.Or(s.stray, s.mention) // beside GCF, that is the input
	}
	switch {
	case b == nil && (s.cut > 0 || s.thought > 0 && !s.prose):
		return fault.AsTruncated(failure(cmp.Or(s.cut, s.thought), fault.Truncated, "the input ends before a payload starts"))
	case b == nil:
		return nil
	case s.second > 0:
		return failure(s.second, fault.WrongPayload, "a second payload or fence follows the one at line %d; write one payload, with any code in a quoted string", b.line)
	case s.stray > 0:
		return failure(s.stray, fault.WrongPayload, "this line looks like data, but is outside the payload at line %d; write all of the value in one fence", b.line)
	case b.fence != "" && s.prose && !b.isMarked():
		return failure(b.line, fault.MissingHeader, "among prose, key=value in a fence could be any language; make GCF profile=generic the first line in the fence, or label it gcf")
	}
	return nil
}

// thinkingTag returns the first tag in a line that opens or closes thinking, as it is written, and its offset.
func thinkingTag(line string) (at int, tag string) {
	const longest = len("</seed:thinking>")
	for at := range len(line) {
		if line[at] != '<' && !strings.HasPrefix(line[at:], "[THINK]") && !strings.HasPrefix(line[at:], "[/THINK]") {
			continue
		}
		tag = line[at:min(at+longest, len(line))]
		tag = tag[:strings.IndexAny(tag, ">]")+1]
		name := strings.ToLower(strings.Trim(tag, "<[/]>"))
		// A vendor may put its own name first.
		switch name[strings.IndexByte(name, ':')+1:] {
		case "think", "thinking", "thought", "thoughts", "reasoning", "reflection", "scratchpad":
			return at, tag
		}
	}
	return 0, ""
}

func isClosing(tag string) bool { return tag != "" && tag[1] == '/' }
