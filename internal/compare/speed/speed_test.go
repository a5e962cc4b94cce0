package speed

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gcfgen/gcfgen/internal/compare/codec"
	"github.com/gcfgen/gcfgen/internal/compare/workload"
)

func TestMarkdownComparesWithTheFasterBaseline(t *testing.T) {
	c := Comparison{
		Title:      "Title",
		baselines:  []string{"b", "c"},
		contenders: []contender{{name: "a"}, {name: "b"}, {name: "c"}, {name: "d"}},
	}
	got := c.Markdown([]Result{{"flat", false, false, []figure{
		{"a", []float64{1000, 2000, 1000}, 0, 0},
		{"b", []float64{4000, 8000, 4000}, 1, 16},
		{"c", []float64{2000, 2000, 3000}, 2, 32},
		{"d", []float64{500, 1000, 500}, 3, 48},
	}}})
	const want = `## Title

| workload |    ratio | middle half | against |       a |              b |              c |              d |
|----------|---------:|------------:|--------:|--------:|---------------:|---------------:|---------------:|
| flat     | **2.00** |   1.50-2.50 |       c | 1.00 µs | 4.00 µs (4.00) | 2.00 µs (2.00) | 0.50 µs (0.50) |

| allocations / bytes |     a |      b |      c |      d |
|---------------------|------:|-------:|-------:|-------:|
| flat                | 0 / 0 | 1 / 16 | 2 / 32 | 3 / 48 |
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestRunnerRotatesEachGoroutine(t *testing.T) {
	var seen [2][]int
	r := runner{payloads: 4}
	for g := range seen {
		r.operations = append(r.operations, func(i int) error {
			seen[g] = append(seen[g], i)
			return nil
		})
	}
	for range 2 {
		if _, err := r.run(3); err != nil {
			t.Fatal(err)
		}
	}
	if !slices.Equal(seen[0], []int{0, 1, 2, 3, 0, 1}) || !slices.Equal(seen[1], []int{2, 3, 0, 1, 2, 3}) {
		t.Errorf("payloads handled: %v", seen)
	}
}

func TestRunReportsAFailingContender(t *testing.T) {
	broken := errors.New("broken")
	c := Comparison{Name: "op", contenders: []contender{
		converting("bad", codec.Stdlib, func([]byte) error { return broken }),
	}}
	_, err := c.Run(workload.All()[0], turn)
	if !errors.Is(err, broken) || !strings.HasPrefix(err.Error(), "op/flat/bad: ") {
		t.Errorf("got %v, want the contender's error under its name", err)
	}
}

func TestStreamsReportsBothDirections(t *testing.T) {
	report, err := Streams(100)
	if err != nil || !strings.Contains(report, "\n| write ") || !strings.Contains(report, "\n| read ") {
		t.Errorf("got %v and\n%s", err, report)
	}
}

func TestLargeGraphsReportsEachOperation(t *testing.T) {
	report, err := LargeGraphs(1000, time.Millisecond)
	if err != nil || strings.Count(report, "code ") != 4 {
		t.Errorf("got %v and\n%s", err, report)
	}
}
