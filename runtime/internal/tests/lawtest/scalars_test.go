package lawtest

import (
	"math"
	"strings"
	"time"

	"pgregory.net/rapid"
)

// awkward holds strings that look like another scalar or like syntax.
var awkward = []string{
	"", " ", " a", "a ", "a b", "-", "~", "^", "^{a,b,c}", "^{", "true", "false", "null",
	"0", "-0", "1", "01", "1.", "1.5", ".5", "+1", "-x", "1e5", "1e999", "9223372036854775808",
	"|", ",", "\"", "\\", "=", "a=b", "{", "}", "{}", "[", "]", "[2]", "[?]", " [1]", "a[1]: b", ":",
	"#", "## a", "##! summary", "@", "@0 ", ".a", ">", "a>b", "group=a", "key", "_key", "GCF",
	"\n", "\r\n", "\t", "\x00", "\x1f", "\x7f", "\u0085", "\u00a0", "\u2028", "\u3000", "\ufeff", "\ufffd",
	"é", "😀", "<&>", "exactly8", "longer than one machine word",
}

// Joining pieces puts each awkward byte at many offsets within a word.
var validStrings = rapid.OneOf(
	rapid.SampledFrom(awkward),
	rapid.Map(rapid.SliceOfN(rapid.SampledFrom(awkward), 2, 4), func(pieces []string) string { return strings.Join(pieces, "") }),
	rapid.SampledFrom([]string{"ann", "bo"}),
	rapid.String(),
)

var goStrings = rapid.OneOf(validStrings, validStrings, validStrings,
	rapid.SampledFrom([]string{"\xff", "a\xc3", "\xed\xa0\x80", "12345678\xf0\x9f|"}))

// Few keys, so that objects often agree on them.
var keys = rapid.OneOf(
	rapid.SampledFrom([]string{"a", "b", "c"}),
	rapid.SampledFrom([]string{"a", "b", "c", "a>b", "a>", "", "key", "_key", "__proto__", "constructor"}),
	rapid.SampledFrom(awkward),
)

// floats leaves out the band from 2^53 to 1e21, where JSON writes no exponent
// and GCF an exponent. That is the one place where the law does not hold.
func floats(bits int) *rapid.Generator[float64] {
	wide := rapid.Float64()
	if bits == 32 {
		wide = rapid.Map(rapid.Float32(), func(f float32) float64 { return float64(f) })
	}
	return rapid.OneOf(
		rapid.Map(rapid.IntRange(-100000, 100000), func(cents int) float64 { return float64(cents) / 100 }),
		rapid.SampledFrom([]float64{0, math.Copysign(0, -1), 1e-6, 9.9e-7, 0.1, 1 << 52, 1e22}),
		wide,
	).Filter(func(f float64) bool { return math.Abs(f) < 1<<53 || math.Abs(f) > 1.1e21 })
}

var times = rapid.Custom(func(t *rapid.T) time.Time {
	const year9000 = 221845392000
	instant := time.Unix(rapid.Int64Range(-1e10, year9000).Draw(t, "seconds"), rapid.Int64Range(0, 1e9-1).Draw(t, "nanoseconds"))
	return instant.In(time.FixedZone("", 15*60*rapid.IntRange(-48, 56).Draw(t, "quarter hours")))
})
