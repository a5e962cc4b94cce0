package gcf_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// decodeAfter decodes the member t of a payload in which an array of n elements comes first, and
// returns what came of it. A large array has the parser pack the rows that follow.
func decodeAfter[T any](n int, table string, opts ...gcf.Option) string {
	var v struct {
		Before []int8 `json:"before"`
		T      T      `json:"t"`
	}
	err := gcf.Unmarshal(fmt.Appendf(nil, "GCF profile=generic\nbefore[%d]: 1%s\n## t %s", n, strings.Repeat(",1", n-1), table), &v, opts...)
	if err != nil {
		return err.Error()
	}
	text, err := json.Marshal(v.T)
	return fmt.Sprint(string(text), err)
}

func TestPackedRowsReadLikeOthers(t *testing.T) {
	type row struct {
		A int               `json:"a"`
		K string            `json:"k"`
		G *string           `json:"g"`
		P map[string]any    `json:"p"`
		L []json.RawMessage `json:"l"`
	}
	wide, absent := numbered(40, "c%d", ","), strings.Repeat("~|", 39)+"~"
	for _, table := range []string{
		"[3]{a,k=\"x\\ty\",n=-,z=1.50}\n1\n~\n3\n",
		"[2]{a,k=x}\n1\nten\n",
		"[2]{a,k=1}\n1\n2\n",
		"[2]{a,K=x,z=1e999}\n1\n2\n",
		"[3]{@a,g,k=x,z=1} group=g\ng=one [2]\n1\n2\ng=two [1]\n3\n",
		"[4]{\"p>q>r\",\"p>s\",k=x,z=1}\n1|2\n~|~\n-|-\n~|3\n",
		"[3]{l,k=x}\n@0 ^\n.l [2]{b,c=1}\n    1\n    2\n@1 ~\n.\"x>y\" =1\n@2 ^\n.l [1]: 7\n",
		"[3]{a," + wide + ",p}\n1|" + absent + "|~\n@1 2|" + strings.ReplaceAll(absent, "~", "5") + "|^{x,y,z}\n1|2|3\n@2 ~|" + absent + "|^\n4|5|6\n",
		"[2]{a," + wide + ",z}\n1|" + absent + "|~\n2|" + absent + "|1e999\n",
		"[2:]{key," + wide + ",a}\nx|" + absent + "|1\ny|" + absent + "|~\n",
	} {
		for i, decode := range []func(int, string, ...gcf.Option) string{
			decodeAfter[any], decodeAfter[[]row], decodeAfter[json.RawMessage], decodeAfter[map[string]row], decodeAfter[[]map[string]int],
			func(n int, table string, _ ...gcf.Option) string { return decodeAfter[[]row](n, table, gcf.Lenient()) },
			func(n int, table string, _ ...gcf.Option) string {
				return decodeAfter[[]row](n, table, gcf.DisallowUnknownFields())
			},
		} {
			if got, want := decode(1<<16, table), decode(1, table); got != want {
				t.Errorf("%q into target %d:\n got %s\nwant %s", table, i, got, want)
			}
		}
	}
}

func TestRowsArePackedInEveryWindow(t *testing.T) {
	const rows = 30_000
	input := fmt.Sprintf("GCF profile=generic\n## [%d]{id,name=x,%s}\n%s", rows, numbered(50, "c%d=1", ","), numbered(rows, "%d\n", ""))
	n := 0
	for row, err := range gcf.Rows[keyedPair](strings.NewReader(input), "") {
		if err != nil || row != (keyedPair{n, "x"}) {
			t.Fatalf("row %d is %v, %v", n, row, err)
		}
		n++
	}
	if n != rows {
		t.Errorf("got %d rows, want %d", n, rows)
	}
}

func TestDecodingKeepsTheDigitsOfADecimal(t *testing.T) {
	for _, number := range []string{"1234567890123456.78", "1.000000000000000001", "1e-400"} {
		data := []byte("GCF profile=generic\n=" + number + "\n")
		text, err := gcf.ToJSON(data)
		if err != nil || string(text) != number {
			t.Errorf("ToJSON gives %s for %s, %v", text, number, err)
		}
		var raw json.RawMessage
		if err := gcf.Unmarshal(data, &raw); err != nil || !bytes.Equal(raw, text) {
			t.Errorf("RawMessage gets %s for %s, %v", raw, number, err)
		}
		var n json.Number
		if err := gcf.Unmarshal(data, &n); err != nil || string(n) != number {
			t.Errorf("Number gets %s for %s, %v", n, number, err)
		}
	}
}
