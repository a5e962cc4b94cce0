package gcf

import (
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
	"github.com/gcfgen/gcfgen/runtime/internal/text/repair"
)

// Lenient reads GCF as language models and older tools write it:
//
//   - inside a Markdown fence, or after prose, a byte order mark or blank lines
//   - with uniform extra indentation
//   - without a header line, or with one that lacks the profile
//   - with scores such as 0.9
//   - with a bare number or boolean where the Go field is a string
//   - with field names in another case
//
// Where a repair would be a guess, such as which of two payloads is meant, it is still an error.
func Lenient() Option { return func(c *config.Config) { c.Lenient = true } }

// Repair is one departure from the format that [Lenient] accepted.
type Repair struct {
	// Line is the line of the input, from 1.
	Line int
	// Problem says what was found there.
	Problem string
}

func (r Repair) String() string { return repair.Repair(r).String() }

// ListRepairs has a [Lenient] call replace *list with its repairs, in the order of their lines.
// Calls that run at the same time need a list each.
func ListRepairs(list *[]Repair) Option {
	// The conversion in String compiles only while the two types have the same fields.
	return func(c *config.Config) { c.Repairs = rawmem.As[[]repair.Repair](rawmem.AddressOf(list)) }
}

// RequireComplete refuses input that lacks its last line feed, or a stream that lacks its trailer,
// with an error that is [ErrTruncated]. The format allows both, but then input that ends inside its
// last value or between streamed rows looks whole.
func RequireComplete() Option { return func(c *config.Config) { c.RequireComplete = true } }

// Salvage decodes the complete rows, symbols and edges of a truncated payload. The call still
// returns an error that is [ErrTruncated], with the declared and actual counts of what is short.
// If the input ends in the header, or in the line after that of a generic payload, nothing is decoded.
//
// It implies [RequireComplete], so a last line without a line feed is never taken for a whole one.
func Salvage() Option { return func(c *config.Config) { c.Salvage, c.RequireComplete = true, true } }
