package scalar

import (
	"strings"
	"testing"
)

func TestQuotingByContext(t *testing.T) {
	const never = Inline + 1
	long := strings.Repeat("x", 70)
	for s, quotedFrom := range map[string]Context{
		"a,b": Generic, "a|b": Generic, "-": Generic, "true": Generic, "1.5": Generic, "a[1]: b": Generic, "": Generic,
		"{a}": Dense, "[a": Dense, "{": Dense, "[" + long: Dense,
		"null": Inline, "'a'": Inline, "a b": Inline, "a{": Inline, "}": Inline, "a[0": Inline, "]": Inline, long + " x": Inline, long + "}": Inline,
		"nul": never, "nulls": never, "a=b": never, "a:b": never, "é": never, long: never,
	} {
		for in := Generic; in < never; in++ {
			want := s
			if in >= quotedFrom {
				want = `"` + s + `"`
			}
			generic := string(AppendString(nil, s, Generic))
			for _, got := range [][]byte{AppendString(nil, s, in), AppendText(nil, s, in), AppendToken(nil, generic, in)} {
				if string(got) != want {
					t.Errorf("%q in context %d is %s, want %s", s, in, got, want)
				}
			}
			if s != "" && Ambiguous(s, in) && safeEnds(s, in) {
				t.Errorf("%q in context %d passes for safe", s, in)
			}
		}
	}
}

func TestDenseKeys(t *testing.T) {
	for name, want := range map[string]string{
		"app.kubernetes.io/name": "app.kubernetes.io/name", "f:spec": "f:spec", "$ref": "$ref", "404": "404", "x-id": "x-id",
		"": `""`, ".": `"."`, "-x": `"-x"`, "/pets": `"/pets"`, "a b": `"a b"`, "a>b": `"a>b"`, "@type": `"@type"`, "é": `"é"`,
	} {
		if got := AppendKey(nil, name, Dense); string(got) != want {
			t.Errorf("the key %q is %s, want %s", name, got, want)
		}
	}
}
