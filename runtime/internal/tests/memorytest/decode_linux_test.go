//go:build !race

package memorytest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

const generic = "GCF profile=generic\n"

type row struct {
	A int    `json:"a"`
	K string `json:"k"`
}

type keyedRow struct {
	A int `json:"a" gcf:",key"`
}

type decoder func(data []byte, limit gcf.Option) error

func into[T any](opts ...gcf.Option) decoder {
	return func(data []byte, limit gcf.Option) error { return gcf.Unmarshal(data, new(T), append(opts, limit)...) }
}

func toJSON(data []byte, limit gcf.Option) error {
	_, err := gcf.ToJSON(data, limit)
	return err
}

func rowsOf[T any](data []byte, limit gcf.Option) (err error) {
	for _, err = range gcf.Rows[T](bytes.NewReader(data), "", limit) {
		continue
	}
	return err
}

func salvage(data []byte, limit gcf.Option) error {
	err := into[any](gcf.Salvage())(data[:len(data)-1], limit)
	if errors.Is(err, gcf.ErrTruncated) {
		return nil
	}
	return err
}

// lenient lists a repair for each number. It refuses a member that the struct lacks, which is as good an end as any.
func lenient(data []byte, limit gcf.Option) error {
	err := into[[]struct{ A, C1 string }](gcf.Lenient(), gcf.ListRepairs(new([]gcf.Repair)))(data, limit)
	if failure, ok := errors.AsType[*gcf.Error](err); ok && failure.Code == gcf.CodeUnknownField {
		return nil
	}
	return err
}

func consume[T any](data []byte, limit gcf.Option) error {
	_, err := delta.NewConsumer[T](limit).Apply(data)
	return err
}

func decoding(t *testing.T, name string, limit int, want outcome, payload func() string, decode decoder) {
	t.Helper()
	capped(t, name, limit, want, func(limit gcf.Option) error { return decode([]byte(payload()), limit) })
}

func table(rows int, columns, cells string) string {
	return fmt.Sprintf("%s## [%d]{%s}\n%s", generic, rows, columns, strings.Repeat(cells+"\n", rows))
}

func path(steps int) string { return `"p` + strings.Repeat(">p", steps) + `"` }

func long(text string) string { return strings.Repeat(text, 200_000/len(text)) }

func pathColumn() string { return table(30_000, path(500), "1") }

func constants() string { return table(500_000, "a,"+times(80, "c%=1", ","), "1") }

// tables are root arrays of objects, with what becomes of them in a struct under the small limit.
var tables = map[string]struct {
	inStruct outcome
	payload  func() string
}{
	"plain":            {finishes, func() string { return table(500_000, "a", "1") }},
	"constants":        {finishes, constants},
	"many constants":   {finishes, func() string { return table(250_000, "a,"+times(50_000, "c%=1", ","), "1") }},
	"long constant":    {finishes, func() string { return table(400_000, "a,k="+long("1")+"x", "1") }},
	"escaped constant": {finishes, func() string { return table(400_000, `a,k="`+long(`\n`)+`"`, "1") }},
	"long number":      {either, func() string { return table(400_000, "a,n=0."+long("1"), "1") }},
	"long name":        {finishes, func() string { return table(400_000, long("n"), "1") }},
	"absent":           {finishes, func() string { return table(500, times(1000, "c%", ","), times(1000, "~", "|")) }},
	"path":             {refused, pathColumn},
	"short path":       {either, func() string { return table(500_000, path(1), "1") }},
	"uncounted path":   {refused, func() string { return strings.Replace(pathColumn(), "30000", "?", 1) + "##! summary counts=30000\n" }},
	"packed path":      {either, func() string { return table(500_000, path(500)+",c=1", "1") }},
	"wide paths": {either, func() string {
		return table(1, times(1000, `"c%`+strings.Repeat(">p", 500)+`"`, ","), times(1000, "1", "|"))
	}},
	"loose": {either, func() string {
		return generic + "## [30000]{a," + times(20_000, "c%=1", ",") + "}\n" + times(30_000, "@% 1\n.\"x>y\" =1\n", "")
	}},
	"inline schema": {finishes, func() string {
		return generic + "## [50000]{o}\n" + strings.Replace(times(50_000, "@% ^\n1|2|3\n", ""), "^", "^{x,y,"+long("z")+"}", 1)
	}},
	"shared schema": {refused, func() string {
		return generic + "## [30000]{t}\n" + strings.Replace(times(30_000, "@% ^\n.t [2]\n    1\n    1\n", ""), "[2]", "[2]{"+path(500)+"}", 1)
	}},
	"grouped": {finishes, func() string {
		return generic + "## [80000]{@a,k," + times(20_000, "c%=1", ",") + "} group=k\nk=" + long("g") + " [80000]\n" + times(80_000, "%\n", "")
	}},
}

func TestTables(t *testing.T) {
	for name, c := range tables {
		t.Run(name, func(t *testing.T) {
			decoding(t, "struct", smallLimit, c.inStruct, c.payload, into[[]row]())
			for target, decode := range map[string]decoder{
				"any":        into[any](),
				"maps":       into[[]map[string]any](),
				"RawMessage": into[[]json.RawMessage](),
				"ToJSON":     toJSON,
				"Rows":       rowsOf[row],
				"Lenient":    lenient,
				"Salvage":    salvage,
			} {
				if target == "any" || testenv.Long() {
					decoding(t, target, smallLimit, either, c.payload, decode)
				}
			}
		})
	}
}

func TestOtherLayouts(t *testing.T) {
	for name, payload := range map[string]func() string{
		"keyed":    func() string { return generic + "## [100000:]{key," + path(500) + "}\n" + times(100_000, "k%|1\n", "") },
		"headers":  func() string { return generic + times(1000, `## t% [0]{"c%`+strings.Repeat(">p", 500)+"\"}\n", "") },
		"tables":   func() string { return generic + times(50_000, "## t% [1]{c%}\n1\n", "") },
		"objects":  func() string { return generic + "## [100000]\n" + times(100_000, "@% {}\n", "") },
		"elements": func() string { return generic + "a[1000000]: x" + strings.Repeat(",", 999_999) + "\n" },
		"edges":    edges,
	} {
		t.Run(name, func(t *testing.T) {
			decoding(t, "any", smallLimit, either, payload, into[any]())
			decoding(t, "RawMessage", smallLimit, either, payload, into[json.RawMessage]())
			decoding(t, "ToJSON", smallLimit, either, payload, toJSON)
		})
	}
}

// edges repeats a name until that comes close to the small limit.
func edges() string {
	return "GCF profile=graph symbols=1\n## targets\n@0 fn " + strings.Repeat("n", 25) + " 0.50 lsp\n## edges\n" + times(80_000, "@0<@0 t%\n", "")
}

func TestPointers(t *testing.T) {
	type node struct {
		P    *node `json:"p"`
		Rest [200]byte
	}
	decoding(t, "path", smallLimit, refused, func() string { return table(2000, strings.TrimSuffix(path(250), `p"`)+`x"`, "1") }, into[[]node]())
}

func TestConsumers(t *testing.T) {
	decoding(t, "graph", smallLimit, either, edges, consume[graph.Payload])
	decoding(t, "long names", 128<<20, finishes, func() string {
		return "GCF profile=graph symbols=1\n## targets\n@0 fn " + strings.Repeat("n", 6000) + " 0.50 lsp\n## edges\n" + times(10_000, "@0<@0 t%\n", "")
	}, consume[graph.Payload])
	for name, columns := range map[string]func() string{
		"long constant": func() string { return "k=" + long("x") },
		"long name":     func() string { return long("n") + "=1" },
		"constants":     func() string { return times(10_000, "c%=1", ",") },
	} {
		decoding(t, name, smallLimit, refused, func() string {
			return "GCF profile=generic pack_root=sha256:0 key=a\n## [100000]{@a," + columns() + "}\n" + times(100_000, "%\n", "")
		}, consume[[]keyedRow])
	}
}

func TestDefaultLimit(t *testing.T) {
	if !testenv.Long() {
		t.Skip("these take up to 1 GB; set GCFGEN_LONG=true")
	}
	decoding(t, "path into any", defaultLimit, refused, pathColumn, into[any]())
	decoding(t, "path into struct", defaultLimit, finishes, pathColumn, into[[]row]())
	decoding(t, "constants into any", defaultLimit, refused, constants, into[any]())
	decoding(t, "constants to JSON", defaultLimit, finishes, constants, toJSON)
}

// The bound holds for these too, although they are far more than 1 MB.
func TestWhatIsWrittenIsRead(t *testing.T) {
	if !testenv.Long() {
		t.Skip("these take up to 1 GB; set GCFGEN_LONG=true")
	}
	roundTrip := func(name string, value func() any, decode decoder) {
		capped(t, name, defaultLimit, finishes, func(gcf.Option) error {
			data, err := gcf.Marshal(value())
			if err != nil {
				return err
			}
			return decode(data, nil)
		})
	}
	roundTrip("long string", func() any { return strings.Repeat("x", 65<<20) }, into[string]())
	longConstant := func() string { return table(60_000, "a,k="+strings.Repeat("x", 10_000), "1") }
	decoding(t, "constant into struct", smallLimit, finishes, longConstant, into[[]row]())
	decoding(t, "constant into any", defaultLimit, finishes, longConstant, into[any]())
	decoding(t, "ragged", defaultLimit, finishes, func() string {
		const n = 7000
		var b strings.Builder
		b.Grow(2*n*n + 10*n)
		fmt.Fprintf(&b, "%s## [%d]{%s}\n", generic, n, times(n, "k%", ","))
		cells := strings.Repeat("~|", n-1) + "1" + strings.Repeat("|~", n-1)
		for i := range n {
			b.WriteString(cells[2*i:][:2*n-1])
			b.WriteByte('\n')
		}
		return b.String()
	}, into[any]())
}
