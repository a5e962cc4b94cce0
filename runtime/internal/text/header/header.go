// Package header reads the first line of a payload and the summary trailer, which both profiles
// share (spec sections 3 and 8.4).
package header

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// The profiles, and the text that starts each kind of line.
const (
	Generic = "generic"
	Dense   = "dense" // gcfgen's extension of the generic profile
	Graph   = "graph"

	Magic       = "GCF"
	Prefix      = Magic + " profile="
	GenericLine = Prefix + Generic + "\n"
	DenseLine   = Prefix + Dense + "\n"

	MetadataPrefix = "##!"
	TrailerPrefix  = MetadataPrefix + " summary"
)

// Fields are the key=value pairs of a header or a trailer.
type Fields map[string]string

// Get returns the value of a field.
func (f Fields) Get(key string) (value string, ok bool) {
	value, ok = f[key]
	return value, ok
}

// Value returns the value of a field, or "" if there is none.
func (f Fields) Value(key string) string { return f[key] }

// Flag reports whether a field is "true".
func (f Fields) Flag(key string) bool { return f != nil && f[key] == scalar.True }

// next splits off the first run of text without blanks.
const blanks = " \t\r"

// next splits off the first run of text without blanks.
func next(s string) (word, rest string) {
	s = strings.TrimLeft(s, blanks)
	if end := strings.IndexAny(s, blanks); end >= 0 {
		return s[:end], s[end:]
	}
	return s, ""
}

// Header is the first line of a payload.
type Header struct {
	Profile string
	Fields  // those after the profile
}

// HasForeign reports whether a header of the generic profile has a field of this name that is neither the format's
// nor gcfgen's. Its case may differ, unless the header is too long to search.
func (h *Header) HasForeign(name string) bool {
	const longest = 64 // fields
	isForeign := func(key string) bool {
		_, there := h.Fields[key]
		return there && strings.EqualFold(key, name) && !slices.Contains([]string{"tool", "tokens", "key", ReferencesField, TokenField}, key)
	}
	found := isForeign(name) || len(h.Fields) <= longest && slices.ContainsFunc(slices.Collect(maps.Keys(h.Fields)), isForeign)
	// These bring more fields with them.
	return found && !h.Flag("cut") && !h.Flag("delta") && h.Value("pack_root") == ""
}

// Parse reads a header from its line, without the line feed.
func Parse(line string) (Header, *fault.Error) {
	magic, rest := next(line)
	if magic != Magic || !strings.HasPrefix(line, Magic) {
		return Header{}, fault.At(fault.New(fault.MissingHeader, "a payload starts with %q, not %s", Prefix, fault.Excerpt(line)), line, 0)
	}
	// The members of such a file would pass for fields of its header, and be lost.
	if at := strings.IndexByte(strings.TrimRight(line, blanks), '\r'); at >= 0 {
		return Header{}, fault.At(fault.New(fault.MalformedLine, "a line ends in a carriage return alone; end lines with LF or CRLF"), line, at)
	}
	fields, err := parseFields(line, rest)
	if err != nil {
		return Header{}, err
	}
	first, rest := next(rest)
	at := len(line) - len(rest) - len(first)
	profile, ok := strings.CutPrefix(first, "profile=")
	if !ok {
		return Header{}, fault.At(fault.New(fault.MissingProfile, "the first field of the header must be profile=generic or profile=graph"), line, at)
	}
	if profile != Generic && profile != Dense && profile != Graph {
		return Header{}, fault.At(fault.New(fault.UnknownProfile, "the profile %s is not generic, dense or graph; write profile=generic for anything but a graph of symbols", fault.Excerpt(profile)), line, at)
	}
	delete(fields, "profile")
	return Header{Profile: profile, Fields: fields}, nil
}

// ParseTrailer reads a line that starts with MetadataPrefix. An error's position is on line 1.
func ParseTrailer(line string) (Fields, *fault.Error) {
	rest, ok := strings.CutPrefix(line, TrailerPrefix)
	if !ok || rest != "" && strings.IndexByte(blanks, rest[0]) < 0 {
		return nil, fault.At(fault.New(fault.MalformedLine, "a trailer starts with %q", TrailerPrefix), line, 0)
	}
	return parseFields(line, rest)
}

// parseFields reads rest, the end of line, which must be key=value pairs with distinct keys.
func parseFields(line, rest string) (Fields, *fault.Error) {
	fields := make(Fields)
	for pair, rest := next(rest); pair != ""; pair, rest = next(rest) {
		at := len(line) - len(rest) - len(pair)
		key, value, ok := strings.Cut(pair, "=")
		if !ok || !scalar.IsBareKey(key) {
			return nil, fault.At(fault.New(fault.MalformedHeaderField, "%s is not a key=value pair", fault.Excerpt(pair)), line, at)
		}
		if _, twice := fields[key]; twice {
			return nil, fault.At(fault.New(fault.DuplicateHeaderField, "the field %s occurs twice", key), line, at)
		}
		fields[key] = value
	}
	return fields, nil
}

// Count reads a count: digits without a sign or a leading zero (spec section 4). A count too
// large for any payload is returned as MaxCount, and so fails to match.
func Count(text string) (n int, ok bool) {
	if !scalar.IsInteger(text) || text[0] == '-' {
		return 0, false
	}
	if small, ok := scalar.SmallUint(text); ok && small < MaxCount {
		return int(small), true
	}
	return MaxCount, true
}

// MaxCount is the largest count that is told apart.
const MaxCount = math.MaxInt >> 1

// IsComment reports whether a line, without its indentation, is a comment (spec section 11). An
// editor may have trimmed the space from an empty one.
func IsComment(line string) bool {
	return line[0] == '#' && (len(line) == 1 || line[1] == ' ' || line[1] == '\n' || line[1] == '\r')
}

// MissingTrailer is the error for a stream that ends after n items, with nothing to say that those
// were all.
func MissingTrailer(n int) *fault.Error {
	return fault.AsTruncated(fault.Counts(fault.New(fault.Truncated, "the stream ends without its trailer, at a count of %d", n), fault.Undeclared, n))
}

// CountError reports that there are n of an item, such as "row", where a count declares otherwise.
func CountError(declared string, n int, item string) *fault.Error {
	verb := "are"
	if n == 1 {
		verb = "is"
	}
	count, _ := Count(declared)
	return fault.Counts(fault.New(fault.CountMismatch, "%s but there %s %d", Declared(declared, item), verb, n), count, n)
}

// Declared starts a message about a count, as in "2 rows are declared".
func Declared(count, item string) string {
	if count == "1" {
		return "1 " + item + " is declared"
	}
	return count + " " + item + "s are declared"
}
