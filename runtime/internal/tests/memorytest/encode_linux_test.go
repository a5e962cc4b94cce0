//go:build !race

package memorytest

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

func ragged(rows int) string { return "[" + times(rows, `{"k%":0}`, ",") + "]" }

func nest(depth int, open, inner, end string) string {
	return strings.Repeat(open, depth) + inner + strings.Repeat(end, depth)
}

func fromJSON(document func() string, layout gcf.Option) call {
	return func(limit gcf.Option) error {
		_, err := gcf.FromJSON([]byte(document()), layout, limit)
		return err
	}
}

// Each document is at most 1 MB, and has a canonical form that is far larger.
func TestEncoding(t *testing.T) {
	for name, c := range map[string]struct {
		limit    int
		want     outcome
		document func() string
	}{
		"ragged":        {64 << 20, finishes, func() string { return ragged(5500) }},
		"more ragged":   {defaultLimit, refused, func() string { return ragged(60_000) }},
		"ragged tables": {16 << 20, refused, func() string { return "[" + times(40, ragged(2000), ",") + "]" }},
		"ragged keyed":  {16 << 20, refused, func() string { return "{" + times(40_000, `"r%":{"k%":0}`, ",") + "}" }},
		"ragged shared": {16 << 20, refused, func() string { return "[" + times(40, `{"t":`+ragged(2000)+"}", ",") + "]" }},
		"set apart":     {smallLimit, finishes, func() string { return "[" + times(45_000, `{"a":1,"k>%":0}`, ",") + "]" }},
		"long paths":    {16 << 20, refused, func() string { return `[{"` + long("n") + `":{` + times(60_000, `"k%":0`, ",") + "}}]" }},
		"null parents": {16 << 20, refused, func() string {
			return `[{"p":{` + times(40_000, `"k%":0`, ",") + "}}," + times(100_000, "{}", ",") + "]"
		}},
		"indented":      {16 << 20, refused, func() string { return nest(500, "[", times(300_000, "[]", ","), "]") }},
		"indented rows": {16 << 20, refused, func() string { return nest(500, "[", times(120_000, `{"a":1}`, ","), "]") }},
		"prefixes":      {smallLimit, finishes, func() string { return "[" + times(20_000, `"x%aaaaaaaaaaaa`+strings.Repeat("/a", 15)+`"`, ",") + "]" }},
		"small arrays":  {smallLimit, finishes, func() string { return "[" + times(100_000, "[[%]]", ",") + "]" }},
		"elements":      {smallLimit, finishes, func() string { return "[" + times(500_000, "1", ",") + "]" }},
		"objects":       {smallLimit, finishes, func() string { return "[" + times(330_000, "{}", ",") + "]" }},
	} {
		capped(t, name, c.limit, c.want, fromJSON(c.document, gcf.Canonical()))
		capped(t, name+" by default", 16<<20, either, fromJSON(c.document, nil))
		capped(t, name+" with references", 16<<20, either, fromJSON(c.document, gcf.References()))
	}
	capped(t, "ragged maps", 64<<20, finishes, func(limit gcf.Option) error {
		var rows []map[string]int
		if err := json.Unmarshal([]byte(ragged(5500)), &rows); err != nil {
			return err
		}
		_, err := gcf.Marshal(rows, limit, gcf.Canonical())
		return err
	})
}
