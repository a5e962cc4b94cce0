package interop

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

// exemption is a known difference. It waives only the checks that the difference breaks.
type exemption struct {
	name    string
	waives  checks
	applies func(*trial) bool
}

// enough is how many agreeing values must show each layout.
const enough = 5

// tally judges the trials of one format, and counts what they covered.
type tally struct {
	format        *format
	total, agreed int
	// For each exemption: the trials that it applied to, and those that failed a check it waives.
	applied, needed []int
	unreached       map[string]*layout
}

type layout struct {
	pattern *regexp.Regexp
	seen    int
}

func newTally(f *format) *tally {
	s := &tally{format: f, applied: make([]int, len(f.exemptions)), needed: make([]int, len(f.exemptions)), unreached: map[string]*layout{}}
	for name, pattern := range f.layouts {
		s.unreached[name] = &layout{pattern: regexp.MustCompile("(?m)" + pattern)}
	}
	return s
}

func (s *tally) judge(t *testing.T, tr *trial) {
	s.total++
	failed, reasons := tr.verify(t)
	var waived checks
	for i, e := range s.format.exemptions {
		if e.applies(tr) {
			waived |= e.waives
			s.applied[i]++
			if failed&e.waives != 0 {
				s.needed[i]++
			}
		}
	}
	switch {
	case failed&^waived != 0:
		t.Errorf("%s\n%s", strings.Join(reasons, "\n"), tr)
	case waived == 0:
		s.agreed++
		s.noteLayouts(tr.Ours)
	}
}

func (s *tally) noteLayouts(payloads []string) {
	for name, l := range s.unreached {
		if slices.ContainsFunc(payloads, l.pattern.MatchString) {
			l.seen++
			if l.seen == enough {
				delete(s.unreached, name)
			}
		}
	}
}

func (s *tally) report(t *testing.T) {
	t.Logf("%d of %d values agree with no exemption; %d layouts", s.agreed, s.total, len(s.format.layouts))
	for name, l := range s.unreached {
		t.Errorf("only %d values reached the layout %q; want %d", l.seen, name, enough)
	}
	for i, e := range s.format.exemptions {
		t.Logf("exempt: %d, of which %d differ: %s", s.applied[i], s.needed[i], e.name)
		if 2*s.needed[i] <= s.applied[i] {
			t.Errorf("the exemption %q is unused or too wide: most values that it covers must need it", e.name)
		}
	}
}
