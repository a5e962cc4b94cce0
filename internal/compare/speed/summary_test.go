package speed

import (
	"slices"
	"testing"
)

func TestSummaryLeadsWithTheRealWorkloads(t *testing.T) {
	result := func(name string, recorded bool, ratio float64) Result {
		return Result{name, recorded, false, []figure{{name: "a", nanos: []float64{1}}, {name: "b", nanos: []float64{ratio}}}}
	}
	var s Summary
	s.Add(Comparison{Name: "encode", baselines: []string{"b"}},
		[]Result{result("flat", false, 16), result("pods", true, 0.5), result("issues", true, 8)})
	const want = `
## Summary

| workload             | encode |
|----------------------|-------:|
| real, geometric mean |   2.00 |
| pods                 |   0.50 |
| issues               |   8.00 |
| flat                 |  16.00 |
| all, geometric mean  |   4.00 |
`
	if got := s.Markdown(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestSonicIsARivalOnlyOfTheAssembly(t *testing.T) {
	for _, c := range Comparisons()[:2] {
		if slices.Contains(c.baselines, "sonic") == portable || !slices.Contains(c.baselines, "goccy") {
			t.Errorf("%s is against %v with portable = %v", c.Name, c.baselines, portable)
		}
	}
}
