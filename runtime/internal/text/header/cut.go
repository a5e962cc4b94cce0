package header

import "github.com/gcfgen/gcfgen/runtime/internal/fault"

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
	dst = AppendNonZero(append(dst, " cut=true"...), " offset=", c.Offset)
	dst = AppendNonZero(dst, " rows=", c.Rows)
	dst = AppendNonZero(dst, " total=", c.Total)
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

// AllowCut is the option that the error of a cut payload names, and no other error does.
const AllowCut = "gcf.AllowCut"

// Refusal is the error for a caller that has not asked for a part of a value.
func (c Cut) Refusal() *fault.Error {
	err := fault.New(fault.Truncated, "the payload was cut to fit a budget; ask for the rest, or accept a part with %s", fault.Option(AllowCut))
	return fault.AsTruncated(fault.Counts(err, c.Total, c.Rows))
}
