package direct

import (
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// A type does not tell the names in a map, an interface or a marshaler's JSON, so only the planner can make
// columns of them. Such a value is recorded, and then printed where it stands.

// recorder is what an Encoder of the form recorded does.
type recorder interface {
	open(c *Encoder) *Encoder
	seek(e *Encoder, i int)
	end(e *Encoder)
}

// recording is the one recorder. A scalar is written to the output as ever, and moved from there to the
// record at the next step.
type recording struct{}

// Loose notes that a surveyed struct holds an object whose names only its value tells.
func Loose(c *Columns) {
	c.loose++
	c.row.planner = recording{}
}

// Unknown notes that it holds what may turn out to be a container, which a path column of the
// generic profile cannot.
func Unknown(c *Columns) {
	if c.level > 0 && c.row.in == scalar.Generic {
		Loose(c)
	}
}

// Planned is List, or with keys Map, for elements that only the planner can lay out.
func Planned(e *Encoder, i int, n Length, keys []string) *Encoder {
	if n <= 0 || !e.takesLines() {
		if keys != nil {
			return Map(e, i, keys)
		}
		return List(e, i, n, false)
	}
	e.planner = recording{}
	if c := e.openList(i, n, keys); c != nil {
		return e.planner.open(c)
	}
	return nil
}

// Dynamic has fill record the value at position i.
func Dynamic(e *Encoder, i int, fill func(*record.Writer)) {
	switch {
	case !Wants(e):
		e.Null(i) // if the header wants it as a constant, it is nil in every row
	case e.form == recorded:
		e.planner.seek(e, i)
		fill(e.planned)
		if err := record.Err(e.planned); err != nil {
			// Its path starts where the recording did.
			for e.parent.form == recorded {
				e = e.parent
			}
			Fail(e.parent, e.position, err)
		}
	case e.form < row || e.due(i) || e.seekCell(i):
		fill(e.startRecord())
		e.printRecord(i)
	}
}

// startRecord returns an empty Writer for a value in e.
func (e *Encoder) startRecord() *record.Writer {
	if e.planned == nil {
		e.planned = record.New(e.config)
	}
	record.Restart(e.planned, e.depth)
	return e.planned
}

func (r recording) open(c *Encoder) *Encoder {
	e := c.parent
	if e.form == recorded {
		r.seek(e, c.position)
	} else {
		e.startRecord()
	}
	var opened bool
	switch w := e.planned; {
	case c.isMap:
		opened = w.Object(record.ShapeOf(w, c.mapKeys))
	case c.isList():
		opened = w.Array()
	default:
		opened = w.Object(c.keys.Shape)
	}
	if !opened {
		return nil // enter has checked the depth, so there has been an error
	}
	c.out, c.form, c.next, c.delimiter, c.taken, c.mark = e.out, recorded, unclosed, '\n', 0, e.out.Len()
	return c
}

func (recording) seek(e *Encoder, i int) {
	o := e.out
	if e.err != nil {
		return
	}
	if o.Len() > e.mark {
		record.Token(e.planned, memory.String(o.Bytes()[e.mark:o.Len()-1]))
		o.Truncate(e.mark)
	}
	for ; e.taken < i; e.taken++ {
		e.planned.Omit()
	}
	e.taken++
}

func (r recording) end(e *Encoder) {
	if !e.isList() {
		r.seek(e, len(e.names()))
	} else {
		r.seek(e, 0)
	}
	if e.err != nil {
		return
	}
	e.planned.End()
	if e.parent.form != recorded {
		e.parent.printRecord(e.position)
	}
}

// printRecord writes what has been recorded as the value at position i. A row has already moved to its cell.
func (e *Encoder) printRecord(i int) {
	root, err := record.Record(e.planned)
	o, printer := e.out, record.PrinterOf(e.planned)
	var text []byte
	switch {
	case err != nil:
	case !root.Cells[record.Root].IsContainer() || !e.takesLines():
		if e.form >= row || e.seek(i) {
			text, err = printer.Cell(o.Bytes(), root, e.config, e.in)
			o.Set(append(text, e.delimiter))
		}
	case e.form == atRoot:
		text, err = printer.Payload(o.Bytes(), "", root, e.config)
		o.Set(text)
	case e.form == section:
		text, err = printer.Member(o.Bytes(), memory.Bytes(e.key(i)), root, e.config, e.indent)
		o.Set(text)
	default:
		if body, p := e.head(i, 1); body != nil {
			body.keep(p)
			text, err = printer.Body(body.Bytes(), root, e.config, e.bodyIndent())
			body.Set(text)
		}
	}
	if err != nil {
		Fail(e, i, err)
	}
	// The printer bounds only its own part.
	e.checkSize()
}

// Keys returns a Writer that sorts the keys of maps, and keeps their shapes until the payload is finished.
func Keys(e *Encoder) *record.Writer {
	if e.sorter == nil {
		e.sorter = record.New(e.config)
	}
	return e.sorter
}
