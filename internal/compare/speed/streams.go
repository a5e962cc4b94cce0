package speed

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"runtime"
	"time"

	"github.com/gcfgen/gcfgen/internal/compare/workload"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

const (
	streamRounds = 5
	heapSamples  = 20
	streamTable  = "symbols"
)

const streamLegend = `## Streams against buffered calls

%d rows of the flat workload; the median of %d interleaved rounds. The ratio is the stream's speed over that
of AppendGCF or UnmarshalGCF on the same rows. While a TableWriter wrote them through a pipe to gcf.Rows,
the live heap, sampled %d times, grew by at most **%.2f MB**.

`

// A cursor yields a number of rows, going round a few that it holds.
type cursor struct {
	held []workload.Symbol
	rows int
}

// Streams times that many rows through a stream in each direction, and returns a Markdown section.
func Streams(rows int) (string, error) {
	c := cursor{workload.Symbols(), rows}
	growth, err := c.heapGrowth()
	if err != nil {
		return "", err
	}
	whole := workload.Index{Symbols: make([]workload.Symbol, rows)}
	for i := range whole.Symbols {
		whole.Symbols[i] = c.held[i%len(c.held)]
	}
	var streamed bytes.Buffer
	buffered, err := whole.MarshalGCF()
	if err := errors.Join(err, c.write(&streamed)); err != nil {
		return "", err
	}
	directions := []struct {
		name           string
		stream, buffer func() error
	}{
		{"write", func() error { return c.write(io.Discard) }, func() error {
			_, err := whole.AppendGCF(buffered[:0])
			return err
		}},
		{"read", func() error { return c.read(bytes.NewReader(streamed.Bytes()), func(int) {}) }, func() error {
			return new(workload.Index).UnmarshalGCF(buffered)
		}},
	}
	lines := [][]string{{"direction", "ratio", "stream, ns per row", "buffered, ns per row"}}
	for _, d := range directions {
		var stream, buffer figure
		for range streamRounds {
			if err := errors.Join(stream.time(d.stream, rows), buffer.time(d.buffer, rows)); err != nil {
				return "", err
			}
		}
		lines = append(lines, []string{d.name, fmt.Sprintf("**%.2f**", median(stream.speedups(buffer))),
			fmt.Sprintf("%.0f", median(stream.nanos)), fmt.Sprintf("%.0f", median(buffer.nanos))})
	}
	return fmt.Sprintf(streamLegend, rows, streamRounds, heapSamples, growth/1e6) + table(lines), nil
}

// time adds a round in which run handles that many items.
func (f *figure) time(run func() error, items int) error {
	runtime.GC()
	start := time.Now()
	err := run()
	f.nanos = append(f.nanos, float64(time.Since(start))/float64(items))
	return err
}

func (c cursor) write(w io.Writer) error {
	tw := gcf.NewTableWriter[workload.Symbol](w, streamTable)
	for i := range c.rows {
		if err := tw.Write(&c.held[i%len(c.held)]); err != nil {
			return err
		}
	}
	return tw.Close()
}

// read checks that r holds the rows of c, and calls each after every one.
func (c cursor) read(r io.Reader, each func(row int)) error {
	n := 0
	for row, err := range gcf.Rows[workload.Symbol](r, streamTable, gcf.RequireComplete()) {
		if err != nil {
			return err
		}
		if want := c.held[n%len(c.held)].ID; row.ID != want {
			return fmt.Errorf("row %d has the ID %d, want %d", n, row.ID, want)
		}
		each(n)
		n++
	}
	if n != c.rows {
		return fmt.Errorf("read %d rows, want %d", n, c.rows)
	}
	return nil
}

// heapGrowth returns the most bytes that a writer and a reader held together.
func (c cursor) heapGrowth() (float64, error) {
	// A pool is emptied by the second collection.
	runtime.GC()
	before, growth := liveHeap(), 0.0
	r, w := io.Pipe()
	go func() { w.CloseWithError(c.write(w)) }()
	err := c.read(r, func(row int) {
		if row%max(c.rows/heapSamples, 1) == 0 {
			growth = max(growth, liveHeap()-before)
		}
	})
	return growth, errors.Join(err, r.Close())
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
