package direct

import (
	"math/bits"

	"github.com/gcfgen/gcfgen/internal/column"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// sampler returns an Encoder that puts aside the constants of a struct, a line for each, or nil if it has none.
func (c *Columns) sampler() *Encoder {
	if c.constants == 0 {
		return nil
	}
	r := &c.row
	r.out, r.form, r.next, r.delimiter = &r.aside, constants, finished, '\n'
	return r
}

// declare writes the names of the columns in the header of t, each with a comma, and makes c.row ready
// for the rows. It takes the values of constants from the lines of a sample, and returns the rest of those.
func (c *Columns) declare(t *Encoder, f form, sample string) string {
	r, o := &c.row, t.out
	r.out, r.form, r.delimiter = o, f, '|'
	r.setIndent(t.indent)
	last := &c.start
	for w := range c.masks.Words {
		// The names up to a flattened column or to the value of a constant are written in one run.
		w &= column.Words - 1
		columns, stops := c.columns[w], c.flat[w]|c.constant[w]
		for columns != 0 {
			stop := columns & stops & -(columns & stops)
			run := columns & (stop - 1)
			columns &^= run | stop
			if need := len(r.keys.Header) + len(r.keys.Keys)*(len(c.path)+2) + lineRoom; o.Lacks(need) && !o.grow(need) {
				return ""
			}
			if run != 0 {
				last = c.declareRun(last, w*column.WordSize, run)
			}
			if stop == 0 {
				break
			}
			i := w*column.WordSize + bits.TrailingZeros64(stop)
			if c.constant[w]&stop != 0 {
				c.declareRun(new(step), w*column.WordSize, stop)
				sample = t.declareConstant(sample)
				continue
			}
			inner := c.inner[i]
			inner.path = names.AppendStep(inner.path[:0], memory.String(c.path), r.keys.Keys[i], r.in)
			sample = inner.declare(t, paths, sample)
			last.next, last = int16(i), &r.steps[uint8(i)]
			last.extra = int16(inner.width - 1)
		}
	}
	last.next = finished
	return sample
}

// declareRun writes the names of some members, for which there is room, and leads to their cells from
// the step last. It returns the step of the last of them. Bit 0 of run is member base.
func (c *Columns) declareRun(last *step, base int, run uint64) *step {
	r := &c.row
	p := r.out.pen()
	if len(c.path) == 0 {
		for keys := r.keys.Keys; run != 0; run &= run - 1 {
			i := uint8(base + bits.TrailingZeros64(run))
			last.next, last = int16(i), &r.steps[i]
			last.extra, p = 0, p.key(keys[i]).put(',', 1)
		}
	}
	for path, leaves := memory.String(c.path), r.keys.Leaves; run != 0; run &= run - 1 {
		i := uint8(base + bits.TrailingZeros64(run))
		last.next, last = int16(i), &r.steps[i]
		last.extra, p = 0, p.key(path).key(leaves[i])
	}
	if !c.declared {
		r.out.keep(p)
	}
	return last
}
