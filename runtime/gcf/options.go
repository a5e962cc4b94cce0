package gcf

import (
	"cmp"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/lenient"
	"github.com/gcfgen/gcfgen/runtime/internal/text/textio"
)

// Option changes how a value is encoded or decoded. One that does not concern a call is ignored,
// unless the call would then write more than was asked for: that is an error. docs/options.md lists the
// calls that heed each.
type Option = config.Option

// Spec35 writes for readers of GCF 3.5, such as the official SDKs. Constant columns stay in the rows, and
// [Compact] takes the place of [Dense] and [References], which those readers would refuse.
func Spec35() Option {
	return func(c *config.Config) {
		c.Spec35 = true
		c.SetLayout(c.Layout)
	}
}

// NoFlatten writes objects inside table rows as attachments, never as "parent>child" columns.
func NoFlatten() Option { return func(c *config.Config) { c.NoFlatten = true } }

// DisallowUnknownFields makes it an error if an object has a member that its struct lacks.
func DisallowUnknownFields() Option { return func(c *config.Config) { c.DisallowUnknown = true } }

// Lenient reads GCF as language models and older tools write it:
//
//   - inside a Markdown fence, or after thinking, prose, a byte order mark or blank lines
//   - with uniform extra indentation
//   - without a header line, or with one that lacks the profile
//   - with scores such as 0.9
//   - with a bare number or boolean where the Go field is a string
//   - with names that lack their quotes
//   - with JSON where the Go type wants an array or an object, or as JSON altogether
//   - with True, False or None where the Go type takes no string
//   - with tables and lists that have no count
//   - with ^ in rows that have no number, and the values indented below
//
// Where a value would be a guess, such as which of two payloads is meant, it is an error. So is a member that
// the struct lacks, and a fence that is not closed. docs/prompts.md lists what is accepted and refused.
func Lenient() Option { return func(c *config.Config) { c.Lenient = lenient.Reading{} } }

// AllowWrongCounts is [Lenient], and also reads the rows, elements, symbols and edges that are there
// where a count declares another number. That is a repair of its own because a count is often all that
// shows a payload to be truncated. A short count is still [ErrTruncated] if the last line lacks its line feed.
func AllowWrongCounts() Option {
	return func(c *config.Config) {
		c.Lenient, c.WrongCounts = lenient.Reading{}, true
	}
}

// Repair is one departure from the format that [Lenient] accepted. Its field Line is the line of the
// input, from 1, and Problem says what was found there. It prints as "line 3: problem".
type Repair = config.Repair

// ListRepairs has a [Lenient] call replace *list with its repairs, in the order of their lines.
// Calls that run at the same time need a list each.
func ListRepairs(list *[]Repair) Option { return func(c *config.Config) { c.Repairs = list } }

// RequireComplete refuses input that lacks its last line feed, or a stream that lacks its trailer,
// with an error that is [ErrTruncated]. The format allows both, but then input that ends inside its
// last value or between streamed rows looks whole.
// Unless [AllowCut] is given, it also refuses a value or a graph that a [Budget] has cut, and decodes none of it.
func RequireComplete() Option { return func(c *config.Config) { c.RequireComplete = true } }

// AllowCut decodes a page that [Budget] or [Offset] has cut with no error. Without it the target is filled
// too, but the error is [ErrTruncated]. [Inspect] says what the page lacks.
func AllowCut() Option { return func(c *config.Config) { c.AllowCut = true } }

// Salvage decodes the complete rows, symbols and edges of a truncated payload. The call still
// returns an error that is [ErrTruncated], with the declared and actual counts of what is short.
// If the input ends in the header, or in the line after that of a generic payload, nothing is decoded.
//
// It implies [RequireComplete], so a last line without a line feed is never taken for a whole one.
func Salvage() Option { return func(c *config.Config) { c.Salvage, c.RequireComplete = true, true } }

// The bounds that a program needs to offer the limits as settings of its own.
const (
	DefaultSizeLimit = config.DefaultSize // of MaxInputSize, MaxOutputSize and MaxLineLength: 512 MiB
	InputSizeCeiling = textio.MaxSize     // the largest payload under any MaxInputSize: just under 2 GiB
	DepthCeiling     = 100_000            // the most that MaxDepth allows
)

// Past a limit a call fails with the code "limit_exceeded". A limit below 1 restores its default.

// MaxInputSize limits the bytes of a payload or a JSON document. The default is 512 MiB.
func MaxInputSize(n int) Option {
	return func(c *config.Config) { c.MaxInput = limit(n, config.Default.MaxInput) }
}

// MaxDepth limits how deeply objects and arrays nest. The default is 512, and the most [DepthCeiling],
// which keeps a cyclic value from overflowing the stack.
func MaxDepth(n int) Option {
	return func(c *config.Config) { c.MaxDepth = min(limit(n, config.Default.MaxDepth), DepthCeiling) }
}

// MaxLineLength limits the bytes of one line of a payload that is read. The default is 512 MiB.
func MaxLineLength(n int) Option {
	return func(c *config.Config) { c.MaxLine = limit(n, config.Default.MaxLine) }
}

// MaxColumns limits the columns of one table. The default is 65,536.
func MaxColumns(n int) Option {
	return func(c *config.Config) { c.MaxColumns = limit(n, config.Default.MaxColumns) }
}

// MaxOutputSize limits the bytes of an encoded payload or of its JSON form, and the memory that
// decoding takes beyond an allowance for the size of its input. A constant or an absent cell counts
// only where the target needs memory for it, as a map or JSON text does. The default is 512 MiB.
//
// Decoding charges:
//
//   - nothing for a constant or an absent cell that goes into a struct, as long as rows can share it,
//     as they do a string; but a number of over 64 digits its length
//   - about 350 bytes for an object of up to 8 members that goes into a map or an any
//   - 32 bytes for each element of an array, and 20 for each step of a path column in each row
//   - the size of a pointer's target, up to 256 bytes
//   - what a reference expands to, before any of it is made, and the length of a string with a prefix
//   - the length of JSON text, and twice that for an unmarshaler, which keeps a copy
//   - the length of a string that goes into a []byte, a time.Time or an UnmarshalText
//   - for a cell of a keyed set 64 bytes, and six times its name and its constant, which a pack root
//     spells out in each row
func MaxOutputSize(n int) Option {
	return func(c *config.Config) { c.MaxOutput = limit(n, config.Default.MaxOutput) }
}

func limit(n, standard int) int { return cmp.Or(max(n, 0), standard) }
