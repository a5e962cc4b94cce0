package speed

import "testing"

func TestBothGeneratorsRunAndOursWritesNoMore(t *testing.T) {
	if testing.Short() {
		t.Skip("builds both generators")
	}
	costs, err := localTypes(3).measure(t.Context(), 1)
	if err != nil {
		t.Fatal(err)
	}
	if ours, theirs := costs[0], costs[1]; len(ours.seconds) != 1 || ours.lines < 50 || ours.bytes > theirs.bytes {
		t.Errorf("gcfgen: %+v\neasyjson: %+v", ours, theirs)
	}
}
