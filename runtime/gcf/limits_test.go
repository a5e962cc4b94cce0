package gcf_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
)

type entryPoint func(data []byte, opts ...gcf.Option) error

type keyedPair struct {
	ID   int    `json:"id" gcf:",key"`
	Name string `json:"name"`
}

func viaToJSON(data []byte, opts ...gcf.Option) error {
	_, err := gcf.ToJSON(data, opts...)
	return err
}

func viaFromJSON(data []byte, opts ...gcf.Option) error {
	_, err := gcf.FromJSON(data, append(opts, gcf.Canonical())...) // the other layouts avoid a table that is too wide
	return err
}

func viaRows(data []byte, opts ...gcf.Option) (err error) {
	for _, err = range gcf.Rows[json.RawMessage](bytes.NewReader(data), "", opts...) {
		continue
	}
	return err
}

func viaConsumer[T any](data []byte, opts ...gcf.Option) error {
	_, err := delta.NewConsumer[T](opts...).Apply(data)
	return err
}

// entryPoints returns the ways to read a payload of a profile.
func entryPoints(isGraph bool) map[string]entryPoint {
	all := map[string]entryPoint{
		"Unmarshal": func(data []byte, opts ...gcf.Option) error { return gcf.Unmarshal(data, new(any), opts...) },
		"Receiver": func(data []byte, opts ...gcf.Option) error {
			return graph.NewReceiver(opts...).Unmarshal(data, new(any))
		},
		"ToJSON":   viaToJSON,
		"Consumer": viaConsumer[graph.Payload],
	}
	if !isGraph {
		all["Rows"], all["Consumer"] = viaRows, viaConsumer[[]keyedPair]
	}
	return all
}

// checkLimit checks that input needs a limit of exactly n, and that the error names the option.
func checkLimit(t *testing.T, read entryPoint, input string, option func(int) gcf.Option, name string, n int) {
	t.Helper()
	for _, mode := range []gcf.Option{nil, gcf.Lenient(), gcf.Salvage()} {
		if err := read([]byte(input), mode, option(n)); err != nil {
			t.Errorf("%s(%d) refuses %q: %v", name, n, input, err)
		}
		checkExceeded(t, read([]byte(input), mode, option(n-1)), name)
	}
}

func checkExceeded(t *testing.T, err error, option string) {
	t.Helper()
	cause, ok := errors.AsType[*gcf.Error](err)
	if !ok || cause.Code != "limit_exceeded" || !strings.Contains(err.Error(), "gcf."+option) || errors.Is(err, gcf.ErrTruncated) {
		t.Errorf("got %v, want limit_exceeded for %s", err, option)
	}
}

func TestLimitsOfTheGenericProfile(t *testing.T) {
	const head, longest = "GCF profile=generic\n", "2|the longest line of them all"
	const flat = head + "## [2]{id,name}\n1|a\n" + longest + "\n"
	for name, read := range entryPoints(false) {
		t.Run(name, func(t *testing.T) {
			checkLimit(t, read, flat, gcf.MaxInputSize, "MaxInputSize", len(flat))
			checkLimit(t, read, flat, gcf.MaxLineLength, "MaxLineLength", len(longest))
			checkLimit(t, read, flat, gcf.MaxColumns, "MaxColumns", 2)
			checkLimit(t, read, flat, gcf.MaxDepth, "MaxDepth", 2)
		})
	}
}

func TestLimitsOfTheGraphProfile(t *testing.T) {
	name := strings.Repeat("n", 1000)
	symbol := "@0 fn " + name + " 0.50 lsp"
	input := "GCF profile=graph symbols=1 edges=2\n## targets\n" + symbol + "\n## edges [2]\n@0<@0 calls\n@0<@0 uses\n"
	for entry, read := range entryPoints(true) {
		t.Run(entry, func(t *testing.T) {
			checkLimit(t, read, input, gcf.MaxInputSize, "MaxInputSize", len(input))
			checkLimit(t, read, input, gcf.MaxLineLength, "MaxLineLength", len(symbol))
			checkExceeded(t, read([]byte(input), gcf.MaxOutputSize(4*len(name)-1)), "MaxOutputSize")
			if err := read([]byte(input), gcf.MaxOutputSize(6*len(name))); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestLimitsOfTheBridge(t *testing.T) {
	const text, payload = `[{"id":1,"name":"a"},{"id":2,"name":"b"}]`, "GCF profile=generic\n## [2]{id,name}\n1|a\n2|b\n"
	checkLimit(t, viaFromJSON, text, gcf.MaxInputSize, "MaxInputSize", len(text))
	checkLimit(t, viaFromJSON, text, gcf.MaxColumns, "MaxColumns", 2)
	checkLimit(t, viaFromJSON, text, gcf.MaxOutputSize, "MaxOutputSize", len(payload))
	checkLimit(t, viaToJSON, "GCF profile=generic\na=text\n", gcf.MaxOutputSize, "MaxOutputSize", len(`{"a":"text"}`))
}

// Whatever the layout, depth is that of the JSON value, so what can be written can be read.
func TestDepthIsTheSameInEveryLayout(t *testing.T) {
	for text, depth := range map[string]int{
		`{"a":{"b":{}}}`:                             3,
		`{"a":[1]}`:                                  2,
		`[[[]],1]`:                                   3,
		`{"k":{"a":1},"l":{"a":2}}`:                  2,
		`[{"a":{"b":{"c":1}}}]`:                      4,
		`[{"a":{"x":null,"y":null,"z":null}}]`:       3,
		`[{"t":[{"a":1}]},{"t":[{"a":2}]}]`:          4,
		`[{"a":1,"p>q":{"r":[]}}]`:                   4,
		`{"k":{"o":{}},"l":{"o":{"a":{"b":[1,2]}}}}`: 5,
	} {
		checkLimit(t, viaFromJSON, text, gcf.MaxDepth, "MaxDepth", depth)
		payload, err := gcf.FromJSON([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		checkLimit(t, viaToJSON, string(payload), gcf.MaxDepth, "MaxDepth", depth)
	}
}

func numbered(n int, format, separator string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(parts, separator)
}

func TestDefaultsAreAboveTheSpecification(t *testing.T) {
	for _, text := range []string{
		strings.Repeat("[", 32) + strings.Repeat("]", 32),
		"[" + numbered(10_000, `{"a":%d}`, ",") + "]",
		`["` + strings.Repeat("x", 1<<16) + `"]`,
		"[{" + numbered(1000, `"c%d":1`, ",") + "}]",
	} {
		checkSurvives(t, []byte(text))
	}
}

func TestExpansionIsRefusedBeforeAllocating(t *testing.T) {
	const rows = 100_000
	check := func(t *testing.T, read entryPoint, input string, opts ...gcf.Option) {
		t.Helper()
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		err := read([]byte(input), opts...)
		runtime.ReadMemStats(&after)
		checkExceeded(t, err, "MaxOutputSize")
		// Each input expands to over 256 MiB. The race detector doubles what growing a slice allocates.
		if size := after.TotalAlloc - before.TotalAlloc; size > 64<<20 {
			t.Errorf("%.50q… of %d bytes allocated %d", input, len(input), size)
		}
	}
	for name, read := range entryPoints(false) {
		t.Run(name, func(t *testing.T) {
			for _, count := range []string{fmt.Sprint(rows), "?"} {
				input := "GCF profile=generic\n## [" + count + `]{"` + strings.Repeat("x>", 500) + "x\"}\n" + strings.Repeat("1\n", rows)
				check(t, read, input, gcf.Lenient())
				if name != "Rows" { // which holds only some of the rows
					check(t, read, input)
				}
			}
		})
	}
	long := strings.Repeat("x", 20_000)
	for name, read := range entryPoints(true) {
		t.Run(name+" of a graph", func(t *testing.T) {
			check(t, read, "GCF profile=graph\n## targets\n@0 fn "+long+" 0.50 lsp\n## edges\n"+numbered(30_000, "@0<@0 t%d\n", ""))
		})
	}
	t.Run("FromJSON", func(t *testing.T) { check(t, viaFromJSON, "["+numbered(30_000, `{"c%d":1}`, ",")+"]") })
}

func TestDefaultsReadWhatTheyWrite(t *testing.T) {
	if c := config.Default; c.MaxInput < c.MaxOutput || c.MaxLine < c.MaxOutput {
		t.Errorf("a payload of %d bytes can be written, but only %d read, in lines of %d", c.MaxOutput, c.MaxInput, c.MaxLine)
	}
}

// As maps, short rows take some 200 times their text. The limit is scaled down with the input.
func TestLargeTablesOfShortRowsAreRead(t *testing.T) {
	const rows = 1 << 20
	payload := "GCF profile=generic\n## [" + strconv.Itoa(rows) + "]{a}\n" + strings.Repeat("1\n", rows)
	var got []any
	if err := gcf.Unmarshal([]byte(payload), &got, gcf.MaxOutputSize(128<<20)); err != nil || len(got) != rows {
		t.Errorf("got %d rows, %v", len(got), err)
	}
}
