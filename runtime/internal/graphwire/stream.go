package graphwire

import (
	"cmp"
	"io"
	"strings"
	"unique"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/textio"
)

// Stream writes a graph one item at a time (spec section 8).
type Stream struct {
	config  *config.Config
	out     textio.Sink
	written int // bytes

	names     nameIndex
	distance  int         // of the open group
	distances []int       // of all groups, as first seen
	sizes     map[int]int // by distance
	edges     int
	dropped   bool // an edge was left out, which a later symbol might have completed
}

// NewStream starts a payload with the header fields of g.
func NewStream(w io.Writer, g *Graph, c *config.Config) Stream {
	err := cmp.Or(CheckOptions(c), checkHeader(g)) // first, since it mends invalid UTF-8
	start := appendEnd(appendStart(nil, g), g)
	switch {
	case c.Budget.Limited:
		err = fault.New(fault.UnsupportedValue, "a stream cannot take back what is over a budget; leave %s out, or use gcf.Marshal", fault.Option("gcf.Budget"))
	case len(start) > c.MaxOutput:
		err = c.OutputError()
	}
	return Stream{config: c, out: textio.New(w, start, err), written: len(start), distance: -1, sizes: make(map[int]int)}
}

// write passes on lines. Once some are over the limit on the output, so are all that follow.
func (s *Stream) write(lines []byte) *fault.Error {
	s.written += len(lines)
	if s.written > s.config.MaxOutput {
		return s.config.OutputError()
	}
	return s.out.Write(lines)
}

// Symbol writes a node line, after the line of its group if the distance has changed.
func (s *Stream) Symbol(sym Symbol) *fault.Error {
	if err := s.out.Check(); err != nil {
		return err
	}
	id, err := len(s.names.kinds), checkSymbol(&sym)
	if s.edges > 0 || s.dropped {
		err = fault.New(fault.UnsupportedValue, "the symbol %s comes after an edge; write all symbols first", fault.Excerpt(sym.Name))
	} else if err == nil {
		// Copies, since the caller's strings may be parts of something large.
		err = s.names.add(strings.Clone(sym.Name), unique.Make(sym.Kind).Value())
	}
	if err != nil {
		return inSymbol(err, id)
	}
	line := s.out.Room()
	if sym.Distance != s.distance {
		s.distance, line = sym.Distance, appendGroup(line, sym.Distance)
	}
	s.sizes[s.distance]++
	if s.sizes[s.distance] == 1 {
		s.distances = append(s.distances, s.distance)
	}
	return s.write(append(AppendSymbol(line, id, &sym), '\n'))
}

// Edge writes an edge line, after the line of the section if it is the first.
func (s *Stream) Edge(e Edge) *fault.Error {
	if err := s.out.Check(); err != nil {
		return err
	}
	invalid := checkEdge(&e)
	ends, err := s.names.resolve(&e, s.config.DropDangling)
	if err := cmp.Or(invalid, err); err != nil {
		return inEdge(err, s.edges)
	}
	if ends.source < 0 {
		s.dropped = true
		return nil
	}
	line := s.out.Room()
	s.edges++
	if s.edges == 1 {
		line = append(line, sectionPrefix+names.EdgesGroup+" [?]\n"...)
	}
	line, _ = appendEdge(line, uint32(ends.source), uint32(ends.target), &e)
	return s.write(line)
}

// Flush passes on what has been written.
func (s *Stream) Flush() *fault.Error { return s.out.Flush() }

// Close writes the trailer, once, and flushes.
func (s *Stream) Close() *fault.Error {
	var err *fault.Error
	if s.out.Check() == nil {
		err = s.write(s.appendTrailer(nil))
	}
	s.names = nameIndex{}
	return cmp.Or(s.out.Close(nil), err)
}

func (s *Stream) appendTrailer(dst []byte) []byte {
	dst = header.AppendNumber(dst, header.TrailerPrefix+" symbols=", len(s.names.kinds))
	dst = append(header.AppendNumber(dst, " edges=", s.edges), " counts="...)
	for _, distance := range s.distances {
		if s.config.LabeledCounts {
			dst = append(appendGroupName(dst, distance), ':')
		}
		dst = append(header.AppendNumber(dst, "", s.sizes[distance]), ',')
	}
	if s.config.LabeledCounts {
		dst = append(dst, names.EdgesGroup+":"...)
	}
	return append(header.AppendNumber(dst, "", s.edges), '\n')
}
