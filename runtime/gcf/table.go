package gcf

import (
	"io"
	"iter"
	"reflect"
	"strconv"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/fit"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
	"github.com/gcfgen/gcfgen/runtime/internal/text/textio"
)

// TableWriter streams a payload of one table, whose number of rows is not known in advance. It
// holds one row and a small buffer. It is not safe for concurrent use.
//
// If T is a struct whose fields are scalars, or marshal to scalars, each row is one line of cells. A row
// of any other type is an expanded item, which names its members. Under [Dense] every struct is a line of
// cells, with what is nested as inline values. An error of the io.Writer sticks.
//
// [Fields], [Without] and [DropEmpty] apply to each row, and their paths start there. A struct of which
// they leave only scalars is written as lines too. [MaxOutputSize] limits each row.
// [Budget] and [Offset] need the whole value, so with either every call fails.
type TableWriter[T any] struct {
	out    textio.Sink
	row    *record.Writer
	encode func(*record.Writer, memory.Address)
	fields []uint32  // those of a row that are columns; nil for expanded items
	paths  *fit.Rows // nil unless rows can differ in their names
	rows   int
}

// NewTableWriter returns a writer of the table with the given name, or if that is empty of a table
// that is the payload's root.
func NewTableWriter[T any](w io.Writer, name string, opts ...Option) *TableWriter[T] {
	t := reflect.TypeFor[T]()
	c := config.New(opts)
	withoutInRows(c, name)
	columns, fields, err := streamColumns(t, c)
	if c.Fit != nil {
		err = fault.New(fault.UnsupportedValue, "a stream cannot keep to a budget or an offset; leave that option out, or use gcf.Marshal")
	}
	if err != nil {
		return &TableWriter[T]{out: textio.New(w, nil, err)}
	}
	start := record.AppendHeader([]byte(header.Line(c.Layout)), name, record.Deferred, columns, -1, scalar.ContextOf(c.Layout))
	var paths *fit.Rows
	if (columns == nil || c.Layout.IsDense()) && c.Selection.Fields != nil && namesVary(t, map[reflect.Type]bool{}) {
		paths = new(fit.Rows)
		c.Narrow = record.Narrowing(paths.Select)
	}
	root, err := govalue.Root(t)
	return &TableWriter[T]{out: textio.New(w, start, err), row: record.New(c), encode: root.Encode, fields: fields, paths: paths}
}

// Write adds a row. One that cannot be encoded is an error that writes nothing, after which the
// stream can go on.
func (t *TableWriter[T]) Write(row *T) error {
	if err := t.out.Check(); err != nil {
		return fault.AsError(err)
	}
	// Done first, since a marshaler that panicked has left its row unfinished.
	record.Reset(t.row)
	if row == nil {
		t.row.Null()
	} else {
		t.encode(t.row, memory.AddressOf(row))
	}
	line, err := t.appendRow(t.out.Room())
	if err != nil {
		return fault.AsError(fault.InElement(err, t.rows))
	}
	t.rows++
	return fault.AsError(t.out.Write(line))
}

// appendRow appends the value that has been recorded.
func (t *TableWriter[T]) appendRow(dst []byte) ([]byte, *fault.Error) {
	root, release, err := record.Narrowed(t.row)
	defer release()
	if err != nil {
		return nil, err
	}
	c := record.Config(t.row)
	if t.fields == nil {
		return record.PrinterOf(t.row).Item(dst, t.rows, root, c)
	}
	if !c.Layout.IsDense() || !root.Cells[record.Root].IsContainer() {
		if _, err := root.FlatRow(record.Root); err != nil {
			return nil, err
		}
	}
	return record.PrinterOf(t.row).Row(dst, t.fields, root, c)
}

// Flush passes the header and the rows so far on to the io.Writer.
func (t *TableWriter[T]) Flush() error { return fault.AsError(t.out.Flush()) }

// Close writes the trailer and flushes. It does not close the io.Writer, and calling it again
// writes nothing. If the rows are not all there, call Flush instead: the missing trailer tells the
// reader so.
//
// Rows that hold maps, interfaces or JSON marshalers can differ in their names. For those it is Close,
// after writing the trailer, that reports a path of [Fields] which has matched in none of them.
func (t *TableWriter[T]) Close() error {
	err := t.out.Close([]byte(header.TrailerPrefix + " counts=" + strconv.Itoa(t.rows) + "\n"))
	if err == nil && t.paths != nil {
		err = t.paths.Unmatched()
	}
	return fault.AsError(err)
}

// Rows yields the rows of a table as they arrive on r. The table is the payload's root if name is
// empty, and otherwise that member of the root. It may be counted or streamed, or any other array.
//
// The count, the trailer and the rest of the payload are checked when r ends. So an error may follow
// good rows; it comes with a zero T and ends the sequence, which can be ranged over once.
//
// Memory does not grow with the number of rows, and [MaxInputSize] and [MaxOutputSize] apply only
// to what is held at one time. A decoded string keeps about 64 KiB of the input alive. A table with
// a key column is held until its end, to check the keys, and under [Lenient] all input is read first.
func Rows[T any](r io.Reader, name string, opts ...Option) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		if err := govalue.DecodeRows(r, name, config.New(opts), yield); err != nil {
			yield(*new(T), err)
		}
	}
}
