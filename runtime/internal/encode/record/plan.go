package record

import (
	"math"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// A container is planned just before it is printed, and its plan is dropped just after, so plans
// take memory only for the tables that are open. That memory is linear in the cells that the rows
// have, however few columns they share.
//
// One planner serves all layouts, which differ in their alternatives and in how they choose:
//
//	canonical   takes the first alternative that fits, in the order of the specification
//	compact     takes the one that saves most on sections and items
//	dense       takes the one that saves most on inline values

// position is where a container stands, which decides how it starts and what its table header may hold.
type position uint8

const (
	atRoot   position = iota
	inRoot            // after "##" and a name, at the start of a line
	indented          // the same, further in
	inItem            // after "@N" or ".field", where a canonical table has no constant columns
)

// MaxSteps bounds the steps of a path column, except in the canonical layout. Each level of a value may
// try to flatten all below it, so this is what keeps planning linear.
const MaxSteps = 12

// planner holds the plans of the tables that are being printed. Tables nest, so its slices are stacks.
type planner struct {
	config.Style
	canonical, dense     bool
	maxColumns, maxSteps int // the limits that a plan keeps to, if the layout is free to
	prices

	columns []column
	cells   []uint32
	nodes   []*Node

	// These live only during one survey.
	scratch []uint32
	names   names.Index
}

// reset sets the options of the plans for a record.
func (p *planner) reset(root *Level, c *config.Config) {
	p.Style, p.canonical, p.dense = c.Style, c.Layout == config.Canonical, c.Layout.IsDense()
	p.maxColumns, p.maxSteps, p.prices = c.MaxColumns, MaxSteps, genericPrices
	switch {
	case p.canonical:
		p.maxColumns, p.maxSteps = math.MaxInt, math.MaxInt
	case p.dense:
		p.prices = densePrices
		// A budget prints one record again and again, with other rows in view.
		for l := root; l != nil && len(l.Nodes)+len(l.Buf) > 0; l = l.Down {
			for i := range l.Nodes {
				l.Nodes[i].saving = 0
			}
		}
	}
}

// mark is the height of a planner's stacks.
type mark struct{ columns, cells, nodes int }

// mark returns the argument of the drop that ends all plans made from now on.
func (p *planner) mark() mark { return mark{len(p.columns), len(p.cells), len(p.nodes)} }

func (p *planner) drop(m mark) {
	p.columns, p.cells, p.nodes = p.columns[:m.columns], p.cells[:m.cells], p.nodes[:m.nodes]
}

// size is about the memory that p holds, in bytes.
func (p *planner) size() int {
	return 96*cap(p.columns) + 8*cap(p.nodes) + 4*(cap(p.cells)+cap(p.scratch)) + p.names.Size()
}
