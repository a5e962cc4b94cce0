package header

import (
	"strconv"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// Cut is what a budget has left out of a payload. Its header says so as in
//
//	cut=true offset=40 rows=12 total=57 shortened=true
//
// where a field that is zero is not written.
type Cut struct {
	Offset, Rows, Total int // the payload has Rows of the Total rows of its list, from Offset on
	Shortened           bool
}

// Append appends the fields of a header.
func (c Cut) Append(dst []byte) []byte {
	dst = append(dst, " cut=true"...)
	for i, n := range []int{c.Offset, c.Rows, c.Total} {
		if n != 0 {
			dst = strconv.AppendInt(append(dst, [...]string{" offset=", " rows=", " total="}[i]...), int64(n), 10)
		}
	}
	if c.Shortened {
		dst = append(dst, " shortened=true"...)
	}
	return dst
}

// Cut returns what a budget has left out of the payload, if it is cut.
func (h *Header) Cut() (c Cut, isCut bool) {
	if !h.Flag("cut") {
		return c, false
	}
	c.Offset, _ = Count(h.Value("offset"))
	c.Rows, _ = Count(h.Value("rows"))
	c.Total, _ = Count(h.Value("total"))
	c.Shortened = h.Flag("shortened")
	return c, true
}

// Refusal is the error for a caller that requires a complete payload.
func (c Cut) Refusal() *fault.Error {
	err := fault.New(fault.Truncated, "the payload was cut to fit a budget; ask for the rest, or read it without %s", fault.Option("gcf.RequireComplete"))
	return fault.AsTruncated(fault.Counts(err, c.Total, c.Rows))
}
