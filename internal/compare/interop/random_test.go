package interop

import (
	"math"
	"math/rand/v2"
	"strings"
)

// random makes the scalars that all formats share.
type random struct{ *rand.Rand }

func pick[T any](r random, from ...T) T { return from[r.IntN(len(from))] }

func (r random) oneIn(n int) bool { return r.IntN(n) == 0 }

// join returns from one to most pieces, side by side.
func (r random) join(most int, pieces ...string) string {
	var b strings.Builder
	for range 1 + r.IntN(most) {
		b.WriteString(pick(r, pieces...))
	}
	return b.String()
}

// lookalikes resemble another token, or the start of another kind of line.
var lookalikes = []string{
	"", " ", "-", "~", "^", "^{a,b}", "^{a}", "^{}", "^{a", "true", "false", "null", "True", "truer", "NaN", "Infinity",
	"0", "-0", "007", "1e5", "1.", ".5", "+1", "+.5", "-x", "1.٥", "12ab", "0x1f", "# note", "## a", "##! summary", "@0", "@0 x",
	".a {}", "a=b", "=", "=1", "{}", "[]", "[0]", "[?]", "a[1]: b", "a[1] : b", "a[..]:", "a[1]", "ERR[404]: gone", "GCF profile=generic",
}

var characters = []string{
	"a", "b", "Z", "_", "0", "7", " ", ",", "|", `"`, `\`, "/", "=", ":", "[", "]", "{", "}", "#", "@", ".", "^", "~", "-", "+", "<", ">",
	"\n", "\r", "\t", "\b", "\f", "\v", "\x00", "\x1f", "\x7f", "\u0080", "\u0085", "\u009f", "\u00a0", "\u00a1", "\u1680", "\u180e",
	"\u2003", "\u200b", "\u2028", "\u2029", "\u202f", "\u205f", "\u3000", "\ufeff", "\ufffd", "é", "名", "～", "😀",
}

func (r random) text() string {
	switch r.IntN(10) {
	case 0, 1:
		return pick(r, lookalikes...)
	case 2:
		return r.join(4, characters...)
	case 3:
		return r.join(7, "[", "[", "]", "]", "]:", ":", " ", "a", "..")
	case 4:
		return r.join(4, "0", "1", "9", "-", "+", ".", "e", "E")
	case 5:
		// Long enough for the writer to scan it several bytes at a time.
		return strings.Repeat("x", r.IntN(35)) + pick(r, characters...) + strings.Repeat("y", r.IntN(10))
	default:
		return pick(r, "ok", "open", "two words", "pkg/auth.Login")
	}
}

// number returns an int64 or a float64.
func (r random) number() any {
	sign := pick(r, 1.0, 1, -1)
	switch n := r.IntN(200); {
	case n == 0:
		return pick[any](r, int64(1<<53+1), int64(math.MaxInt64), int64(math.MinInt64), 5e18, -1e20)
	case n < 30:
		return sign * pick(r, 0, 1e-6, 9.99e-7, 1e-7, 1.5e-10, 0.1+0.2, 1e15, 1<<53-1, 1e21, 1.5e300, math.MaxFloat64, math.SmallestNonzeroFloat64)
	case n < 45:
		return sign * r.Float64() * math.Pow10(r.IntN(28)-12)
	case n < 55:
		return sign * math.Float64frombits(r.Uint64N(math.Float64bits(math.MaxFloat64)))
	case n < 85:
		return sign * float64(r.IntN(100_000)) / math.Pow10(r.IntN(8))
	case n < 110:
		return int64(sign) * r.Int64N(1<<r.IntN(54))
	default:
		return r.Int64N(10)
	}
}

func (r random) scalar() any {
	switch n := r.IntN(10); {
	case n == 0:
		return nil
	case n == 1:
		return r.oneIn(2)
	case n < 5:
		return r.number()
	default:
		return r.text()
	}
}

// beyondDouble reports whether v is a number that the SDK rounds, or spells as an integer when it
// is not one.
func beyondDouble(v any) bool {
	f, _ := v.(float64)
	if n, ok := v.(int64); ok {
		f = float64(n)
	}
	return math.Abs(f) >= 1<<53 && math.Abs(f) < 1e21
}
