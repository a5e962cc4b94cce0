package parser

import "math"

// A document has one quota, in bytes, which the parser and whoever reads the document charge
// before they allocate. It is MaxOutputSize and a share for the size of the input, so that a
// large payload is not refused for needing what any decoder would. The parser does not charge for
// values that are written out, since they take a fixed multiple of their text.
const (
	smallInput = 1 << 20
	smallRate  = 24 // for each byte of input up to smallInput
	largeRate  = 64 // for each byte beyond
	// Short rows take far more as maps. So the input beyond smallInput also earns MaxOutputSize again
	// for each earningStep of it, up to mostEarnings times.
	earningStep, mostEarnings = smallInput / 2, 7
)

const (
	// stepCost is what one step of a path column takes while its header is resolved.
	stepCost = 384
	// objectCost stands for the time that a flattened object takes in each row.
	objectCost = 4
	// absentCost stands for the time that passing over an absent member takes in each copy of a definition.
	absentCost = 4
	// apartCost is what a constant takes in a row that needs a name list of its own.
	apartCost = 192
	// joinCost is what a string that starts with a reference takes besides its text.
	joinCost = 128
	// longToken is the length from which reading a constant again in each row takes real time.
	longToken = 64
	// The consumer of a keyed set spells out every name and constant in every row, to hash the rows
	// and to keep them. It holds that text in several forms at once, and a value for each cell.
	setCopies   = 6
	setCellCost = 64
)

func (p *Parser) quotaFor(input int) float64 {
	beyond := float64(max(input-smallInput, 0))
	return smallRate*float64(min(input, smallInput)) + largeRate*beyond + min(beyond/earningStep, mostEarnings)*float64(p.config.MaxOutput)
}

// allow adds to the quota for the input between two offsets.
func (p *Parser) allow(from, to int) {
	const most = math.MaxInt / 2
	p.quota = min(p.quota, most) + int(min(p.quotaFor(to)-p.quotaFor(from), most))
}

// Spend charges the quota, and reports whether it had that much left.
func (d *Document) Spend(size int) bool {
	if size > d.quota {
		return false
	}
	d.quota -= size
	return true
}

// spend is Spend for the text at an offset.
func (p *Parser) spend(at, size int) {
	if !p.Spend(size) {
		p.report(at, p.config.OutputError())
	}
}

// share prepares a constant or the value of a group, and returns what each row of t pays for it.
func (p *Parser) share(t *table, v *Value) (cost int) {
	if v.Kind == Bare && v.N > longToken {
		if _, ok := p.Number(v); ok {
			cost = int(v.N)
		} else {
			v.Kind = Text
		}
	}
	if t.set {
		cost += setCopies * len(p.canonical(v))
	}
	return cost
}
