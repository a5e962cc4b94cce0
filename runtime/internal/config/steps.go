package config

// Steps are what may happen to a recorded value before it is printed, in their order. An option sets
// the step that it needs, so a program without that option does not link the step.
type Steps struct {
	Narrow Step // applies the Selection
	Fit    Step // applies the Budget, and prints the result
	Print  Step // takes the place of the printer, to write groups or JSON
	Share  Step // does so for the layout with references, unless Print is set
}

// A Step is a function over a record. Package record has its two types, and calls it.
type Step interface{ IsStep() }

// Selection says which members are written.
type Selection struct {
	Fields    [][]string // the paths of each call of gcf.Fields
	Without   []string
	DropEmpty bool
}

// Budget says how much of a value is written.
type Budget struct {
	Limited bool // there is a limit, and not just an offset
	Tokens  int
	Count   func([]byte) int // nil for an estimate
	Offset  int
}

// Within returns a copy of c that has b for its budget, if that is the smaller.
func (c *Config) Within(b Budget) *Config {
	both := *c
	if b.Limited && (!c.Budget.Limited || b.Tokens < c.Budget.Tokens) {
		both.Budget.Limited, both.Budget.Tokens, both.Budget.Count = true, b.Tokens, b.Count
	}
	return &both
}
