package deltawire

import (
	"math"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/source"
)

// The names of sections.
const (
	added        = "added"
	changed      = "changed"
	removed      = "removed"
	edgesAdded   = "edges_added"
	edgesRemoved = "edges_removed"
)

// Header is what the deltas of both profiles say in their first line.
type Header struct {
	Tool, BaseRoot, NewRoot string
	// Cost and FullCost are the tokens of the delta and of the full payload. They are advisory,
	// and are not read back.
	Cost, FullCost int
}

func (h *Header) append(dst []byte, profile string) []byte {
	dst = append(header.AppendStart(dst, profile, h.Tool), " delta=true"...)
	return header.AppendField(header.AppendField(dst, " base_root=", h.BaseRoot), " new_root=", h.NewRoot)
}

func (h *Header) appendSavings(dst []byte) []byte {
	percent := 0
	if h.FullCost > 0 {
		percent = int(math.Floor(100*float64(h.FullCost-h.Cost)/float64(h.FullCost) + 0.5))
	}
	return append(header.AppendNumber(dst, " savings=", percent), '%')
}

func readHeader(in *source.Text) (Header, *fault.Error) {
	h := Header{Tool: in.Header.Value("tool"), BaseRoot: in.Header.Value("base_root"), NewRoot: in.Header.Value("new_root")}
	if h.BaseRoot == "" || h.NewRoot == "" {
		return h, in.Locate(fault.New(fault.MalformedDelta, "the header of a delta needs base_root and new_root"), 0)
	}
	return h, nil
}

func unchangedPayload(profile, tool, root, countKey string, n int) []byte {
	dst := append(header.AppendStart(nil, profile, tool), " unchanged=true"...)
	return append(header.AppendNumber(header.AppendField(dst, " pack_root=", root), " "+countKey+"=", n), '\n')
}
