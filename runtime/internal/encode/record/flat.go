package record

import "github.com/gcfgen/gcfgen/runtime/internal/fault"

// FlatRow returns the object that cell i stands for, if it holds only scalars, as the rows of a
// grouped table and of a keyed set must. The path of an error starts in the row.
func (l *Level) FlatRow(i uint32) (*Node, *fault.Error) {
	c := l.Cells[i]
	if !c.IsContainer() || l.Child(c).Shape == nil {
		return nil, fault.New(fault.UnsupportedValue, "the row is nil or not an object; leave it out")
	}
	row := l.Child(c)
	for field := uint32(0); row.Nested > 0; field++ {
		if l.Down.Cells[row.First+field].IsContainer() {
			err := fault.New(fault.UnsupportedValue, "a flat row holds only scalars, not an object or an array")
			return nil, fault.InField(err, row.Shape.Names[field])
		}
	}
	return row, nil
}
