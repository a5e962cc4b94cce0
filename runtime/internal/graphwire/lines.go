package graphwire

import (
	"math"
	"strconv"

	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

const (
	sectionPrefix = "## "
	referenceNote = "  # previously transmitted"
	// unchanged is the status that goes without saying.
	unchanged = "unchanged"
)

// appendStart appends the fields of a header that come before its counts.
func appendStart(dst []byte, g *Graph) []byte {
	dst = header.AppendStart(dst, header.Graph, g.Tool)
	return header.AppendNonZero(header.AppendNonZero(dst, " budget=", g.Budget), " tokens=", g.Tokens)
}

// appendEnd appends the last field of a header, and its line feed.
func appendEnd(dst []byte, g *Graph) []byte {
	return append(header.AppendField(dst, " pack_root=", g.PackRoot), '\n')
}

func appendGroupName(dst []byte, distance int) []byte {
	if uint(distance) < uint(len(names.NearGroups)) {
		return append(dst, names.NearGroups[distance]...)
	}
	return header.AppendNumber(dst, names.DistancePrefix, distance)
}

func appendGroup(dst []byte, distance int) []byte {
	return append(appendGroupName(append(dst, sectionPrefix...), distance), '\n')
}

// AppendSymbol appends a node line, without a line feed.
func AppendSymbol(dst []byte, id int, s *Symbol) []byte {
	dst = append(scalar.AppendInt(append(dst, '@'), int64(id)), ' ')
	dst = append(append(append(append(dst, Abbreviate(s.Kind)...), ' '), s.Name...), ' ')
	return append(append(appendScore(dst, s.Score), ' '), s.Provenance...)
}

// appendEdge appends an edge line, and returns how many fields it has.
func appendEdge(dst []byte, source, target uint32, e *Edge) ([]byte, int) {
	dst = append(scalar.AppendInt(append(dst, '@'), int64(target)), '<', '@')
	dst = append(append(scalar.AppendInt(dst, int64(source)), ' '), e.Type...)
	if e.Status == "" || e.Status == unchanged {
		return append(dst, '\n'), 2
	}
	return append(append(append(dst, ' '), e.Status...), '\n'), 3
}

// appendScore appends two decimals, rounding the exact value half to even (spec section 5).
func appendScore(dst []byte, score float64) []byte {
	if n, ok := hundredths(score); ok {
		return append(dst, '0'+byte(n/100), '.', '0'+byte(n/10%10), '0'+byte(n%10))
	}
	return strconv.AppendFloat(dst, score, 'f', 2, 64)
}

// hundredths rounds a score of one digit. Away from a midpoint, the error in the product cannot change which way it rounds.
func hundredths(score float64) (n uint32, ok bool) {
	n = uint32(int64(score*100 + 0.5))
	return n, score >= 0 && score < 9 && math.Abs(score*100-float64(n)) < 0.499
}

// roundScore returns the score that a reader gets.
func roundScore(score float64) float64 {
	if n, ok := hundredths(score); ok {
		return float64(n) / 100
	}
	rounded, _ := strconv.ParseFloat(string(appendScore(nil, score)), 64)
	return rounded + 0 // which turns -0 into 0
}

// shortScore reads a score of one digit and two decimals from the low four bytes of x. The XOR
// turns "0.75" into the bytes 0, 0, 7, 5. Adding 0x76 sets the top bit of a byte above 9, and adding
// 0x7F that of a byte above 0, so no top bit is set just if all four are what they should be.
func shortScore(x uint64) (float64, bool) {
	d := uint32(x) ^ ('0' | '.'<<8 | '0'<<16 | '0'<<24)
	return float64(100*(d&0xFF)+10*(d>>16&0xFF)+d>>24) / 100, (d+0x76767F76|d)&0x80808080 == 0
}
