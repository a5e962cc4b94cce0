package tokens

import (
	"testing"

	"github.com/gcfgen/gcfgen/internal/compare/workload/recorded"
	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// A generated encoder chooses a layout from a survey, where the planner sees the whole value.
func TestGeneratedEncodersAreAsCheapAsThePlanner(t *testing.T) {
	loads, err := recorded.Load(testenv.Shared(t, "responses"))
	must(t, err)
	c := newCounter(t)
	count := func(text []byte, err error) (n int) {
		must(t, err)
		must(t, c.tokens(&n, text))
		return n
	}
	var allJSON, allCompact, allPlanned, denseExcess int
	for _, w := range loads {
		v := w.Payloads()[0]
		asJSON, err := compactJSON(v)
		json, compact, planned := count(asJSON, err), count(gcf.Marshal(v)), count(gcf.FromJSON(asJSON))
		dense, plannedDense := count(gcf.Marshal(v, gcf.Dense())), count(gcf.FromJSON(asJSON, gcf.Dense()))
		t.Logf("%s: JSON %d; Compact %d, by the planner %d; Dense %d, by the planner %d", w.Name, json, compact, planned, dense, plannedDense)
		if ratio(compact, planned) > 1.05 || dense >= json {
			t.Errorf("%s: Compact is over 5%% above the planner's, or Dense saves nothing", w.Name)
		}
		if !w.Variant {
			allJSON, allCompact, allPlanned, denseExcess = allJSON+json, allCompact+compact, allPlanned+planned, denseExcess+dense-plannedDense
		}
	}
	if got := ratio(allCompact, allPlanned); got > 1.01 {
		t.Errorf("in all, Compact is %s against the planner's", change(got))
	}
	if points := 100 * ratio(denseExcess, allJSON); points > 4 {
		t.Errorf("in all, Dense saves %.1f points less than the planner's", points)
	}
}
