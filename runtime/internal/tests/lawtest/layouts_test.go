package lawtest

import (
	"regexp"
	"slices"
	"testing"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// A layout is a form of GCF, known by a pattern for the line that begins it.
type layout string

const (
	table           layout = "table"
	keyedTable      layout = "keyed table"
	section         layout = "section"
	inlineArray     layout = "inline array"
	expandedArray   layout = "expanded array"
	emptyArray      layout = "empty array"
	tableItem       layout = "table as an item"
	attachedObject  layout = "attached object"
	attachedTable   layout = "attached table"
	attachedKeyed   layout = "attached keyed table"
	attachedArray   layout = "attached inline array"
	attachedScalar  layout = "attached scalar with > in its name"
	flattened       layout = "flattened column"
	flattenedDeeply layout = "column flattened twice"
	inlineSchema    layout = "inline schema"
	sharedSchema    layout = "shared schema"
	constantColumn  layout = "constant column"
	absentCell      layout = "absent cell"
)

var patterns = map[layout]*regexp.Regexp{
	table:           line(`## (\w+ )?\[\d+\]\{`),
	keyedTable:      line(`## (\w+ )?\[\d+:\]\{`),
	section:         line(`## \w+$`),
	inlineArray:     line(`\w+\[\d+\]: `),
	expandedArray:   line(`## (\w+ |"[\w ]+" )?\[\d+\]\n *@0 `),
	emptyArray:      line(`## (\w+ )?\[0\]$`),
	tableItem:       line(`@\d+ \[\d+\]\{`),
	attachedObject:  line(`\.\w+ \{\}$`),
	attachedTable:   line(`\.\w+ \[\d+\]\{`),
	attachedKeyed:   line(`\.\w+ \[\d+:\]\{`),
	attachedArray:   line(`\.\w+ \[\d+\]: `),
	attachedScalar:  line(`\."a>b" =`),
	flattened:       line(`## (\w+ )?\[\d+:?\]\{(\w+,)*"\w+>\w+"[,}]`),
	flattenedDeeply: line(`## (\w+ )?\[\d+:?\]\{([\w">]+,)*"\w+>\w+>\w+"[,}]`),
	inlineSchema:    line(`@0 ([^"\n]*\|)?\^\{`),
	sharedSchema:    line(`\.\w+ \[[1-9]\]\n +[^@ ]`),
	constantColumn:  line(`## (\w+ )?\[\d+\]\{(\w+,)*\w+=`),
	absentCell:      line(`[^"\n]*\|~(\||$)`),
}

func line(pattern string) *regexp.Regexp { return regexp.MustCompile(`(?m)^ *` + pattern) }

// A dialect is a set of options, and the layouts that they rule out.
type dialect struct {
	name   string
	opts   []gcf.Option
	banned []layout
	// canonical says that the bytes are fixed. The others are free to avoid any layout.
	canonical bool
}

var dialects = []dialect{
	{"canonical", []gcf.Option{gcf.Canonical()}, nil, true},
	{"canonical Spec35", []gcf.Option{gcf.Canonical(), gcf.Spec35()}, []layout{constantColumn}, true},
	{"canonical NoFlatten", []gcf.Option{gcf.Canonical(), gcf.NoFlatten()}, []layout{flattened, flattenedDeeply}, true},
	{"default", nil, nil, false},
	{"Dense", []gcf.Option{gcf.Dense()}, nil, false},
	{"References", []gcf.Option{gcf.References()}, nil, false},
}

// A census looks for layouts in payloads, so that a property cannot pass for
// want of interesting values.
type census struct {
	dialect
	unseen []layout
}

func (d dialect) census(wanted []layout) *census {
	if !d.canonical {
		wanted = nil
	}
	return &census{d, slices.DeleteFunc(slices.Clone(wanted), func(l layout) bool { return slices.Contains(d.banned, l) })}
}

func (c *census) observe(t interface{ Fatalf(string, ...any) }, payload []byte) {
	c.unseen = slices.DeleteFunc(c.unseen, func(l layout) bool { return patterns[l].Match(payload) })
	for _, l := range c.banned {
		if patterns[l].Match(payload) {
			t.Fatalf("%s wrote a %s:\n%s", c.name, l, payload)
		}
	}
}

func (c *census) finish(t *testing.T) {
	t.Helper()
	// Only the long form draws enough values to be sure of the rare layouts.
	if len(c.unseen) > 0 && testenv.Long() {
		t.Errorf("%s never reached: %q", c.name, c.unseen)
	}
}
