package deltawire

import (
	"bytes"
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// SetDelta leads from one keyed set to another.
type SetDelta struct {
	Header
	Key string
	// Each section may be nil. Removed has the key as its only column.
	Added, Changed, Removed *Set
}

// Append appends the payload of d.
func (d *SetDelta) Append(dst []byte) []byte {
	dst = header.AppendField(d.append(dst, header.Generic), " key=", d.Key)
	if d.FullCost > 0 {
		dst = d.appendSavings(dst)
	}
	dst = append(dst, '\n')
	for _, section := range []struct {
		name string
		rows *Set
	}{{added, d.Added}, {changed, d.Changed}, {removed, d.Removed}} {
		if section.rows.Len() > 0 {
			dst = section.rows.appendTable(dst, section.name, section.rows.Key)
		}
	}
	return dst
}

// deltaFrom returns the delta that leads here from a base, or nil if none can say it all.
func (s *Set) deltaFrom(from version) []byte {
	base, ok := from.(*Set)
	if !ok || !s.sameSchema(base) {
		return nil
	}
	var fresh, edited, gone []int
	last := -1 // the latest row of the base that has been met
	keys, kept := base.index(), make([]bool, base.Len())
	for row := range s.Len() {
		old := keys.Find(s.key(row))
		if old < 0 {
			fresh = append(fresh, row)
			continue
		}
		// A reader leaves its rows in place, and puts added ones last.
		if old < last || len(fresh) > 0 {
			return nil
		}
		kept[old], last = true, old
		if !bytes.Equal(base.cells(old), s.cells(row)) {
			edited = append(edited, row)
		}
	}
	for row := range kept {
		if !kept[row] {
			gone = append(gone, row)
		}
	}
	d := SetDelta{
		Header:  Header{BaseRoot: base.root, NewRoot: s.root},
		Key:     s.KeyName(),
		Added:   s.section(fresh, s.allColumns()),
		Changed: s.section(s.byKey(edited), s.allColumns()),
		Removed: base.section(base.byKey(gone), []int{s.Key}),
	}
	return d.Append(nil)
}

// byKey sorts rows as the official encoders do: by the hashed form of their keys.
func (s *Set) byKey(rows []int) []int {
	var x, y []byte
	slices.SortFunc(rows, func(a, b int) int {
		x, y = appendHashed(x[:0], s.key(a)), appendHashed(y[:0], s.key(b))
		return bytes.Compare(x, y)
	})
	return rows
}

// section returns some rows and columns of s.
func (s *Set) section(rows, columns []int) *Set {
	part := &Set{Schema: Schema{Key: slices.Index(columns, s.Key)}}
	for _, column := range columns {
		part.Columns = append(part.Columns, s.Columns[column])
	}
	for _, row := range rows {
		part.copyRow(s, row, columns)
	}
	return part
}

// Apply returns the set that d makes of the sealed s, and an error unless it has the root that d
// promises. Changed rows stay in place, and added ones go last. A nil s refuses every delta.
func (s *Set) Apply(d *SetDelta) (*Set, *fault.Error) {
	if err := checkBase(s.Root(), d.BaseRoot); err != nil {
		return nil, err
	}
	addedColumns, addedFit := d.Added.columnsFor(s.Columns)
	changedColumns, changedFit := d.Changed.columnsFor(s.Columns)
	_, removedFit := d.Removed.columnsFor([]string{d.Key})
	if d.Key != s.KeyName() || !addedFit || !changedFit || !removedFit {
		return nil, invalid("the delta's key or columns are not those of its base")
	}
	fates, err := s.fates(d)
	if err != nil {
		return nil, err
	}
	next, columns := &Set{Schema: s.Schema}, s.allColumns()
	next.rows.Grow(s.Len()*len(columns), len(s.rows.Buf))
	for row, f := range fates {
		switch f.section {
		case nil:
			next.copyRow(s, row, columns)
		case d.Changed:
			next.copyRow(d.Changed, f.row, changedColumns)
		}
	}
	for row := range d.Added.Len() {
		next.copyRow(d.Added, row, addedColumns)
	}
	if err := next.Seal(); err != nil {
		return nil, err
	}
	return next, checkRoot(next.root, d.NewRoot)
}

// columnsFor finds each name among the columns of s, and reports whether s has just those.
func (s *Set) columnsFor(names []string) (columns []int, fit bool) {
	if s == nil {
		return nil, true
	}
	at := make(map[string]int, len(s.Columns))
	for i, name := range s.Columns {
		at[name] = i
	}
	for _, name := range names {
		if i, ok := at[name]; ok {
			columns = append(columns, i)
		}
	}
	return columns, len(columns) == len(names) && len(names) == len(s.Columns)
}

// fate is the row of a delta that names a row of its base, if one does.
type fate struct {
	section *Set
	row     int
}

// fates matches the rows of d with those of s, and refuses contradictions (spec 10a.5).
func (s *Set) fates(d *SetDelta) ([]fate, *fault.Error) {
	keys, fates := s.index(), make([]fate, s.Len())
	for row := range d.Added.Len() {
		if key := d.Added.key(row); keys.Find(key) >= 0 {
			return nil, invalid("the added row %s already exists", fault.Excerpt(key))
		}
	}
	for _, section := range []*Set{d.Changed, d.Removed} {
		for row := range section.Len() {
			key := section.key(row)
			old := keys.Find(key)
			if old < 0 {
				return nil, invalid("the changed or removed row %s is not in the base", fault.Excerpt(key))
			}
			if fates[old].section != nil {
				return nil, invalid("the row %s is changed or removed twice", fault.Excerpt(key))
			}
			fates[old] = fate{section, row}
		}
	}
	return fates, nil
}

func invalid(format string, args ...any) *fault.Error {
	return fault.New(fault.DeltaInvalid, format+"; ask for a full payload", args...)
}
