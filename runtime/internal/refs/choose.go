package refs

import "slices"

// Whether a reference pays depends on its neighbours. In a table an object costs only its values, as
// long as the whole column is written out; one reference there, and the others need their names in
// every row. So the members of a list, and the values in one column, are settled together.
//
// What a definition costs each of its references depends in turn on how many it gets. A first round
// defines whatever repeats enough, and the second goes by its counts.

const (
	bytesPerToken = 4
	bytesPerName  = 7
	linePrice     = 1.5 // what a member takes besides its name and value, outside a table
	attachPrice   = 2   // the brackets of a container that has no columns
	// maxNesting is how many definitions of containers a reader may have to follow, one from the other.
	maxNesting = 3
)

// prices are those of one value.
type prices struct {
	own       float32 // its scalars and delimiters
	body      float32 // all of it, as a row of a table
	names     float32 // what it costs more by itself
	share     float32 // the part of its names that its definition pays, since like ones share a table
	reference float32 // a reference to it, with a share of the definition
}

// counts say how often something occurs in the payload.
type counts struct {
	uses     float32 // the value, or a reference to it
	written  float32 // the value, written out
	headers  float32 // its names
	referred bool
	nesting  uint8 // the most definitions that it stands in
}

// column holds the prices of containers that are settled together: the items of one list, or one member
// of all the objects of a kind.
type column struct {
	together float32 // if all are written out, and can share their names
	apart    float32 // if each is written by itself, or as a reference where that is cheaper
}

// flattens reports whether v can be part of its parent's row.
func (v *value) flattens() bool { return !v.node.Pathless }

// headersIn returns how often the names of m are written, if neither it nor its neighbours are references.
func (m containerMember) headersIn(parent *value) float32 {
	switch {
	case m.follows:
		return 0
	case !parent.isList && m.flattens():
		return parent.headers
	}
	return parent.written
}

// price sets the prices of v from those of its members.
func (v *value) price() {
	v.body, v.names, v.share = v.own, v.kind.price, 1
	for _, m := range v.containers {
		v.body += m.body
		switch {
		case m.follows: // the row before it has paid for the names
		case m.flattens() && !v.isList:
			v.names += m.names
		default:
			v.body += attachPrice + m.names
		}
	}
}

// The rounds of count.
const (
	referToNothing = iota
	referToRepeats
	referByColumn
)

// chooseValues marks the containers that become references, and returns what that saves.
func chooseValues(all []*value) (saving float32) {
	plain := count(all, referToNothing)
	count(all, referToRepeats)
	priceColumns(all)
	return plain - count(all, referByColumn)
}

// priceColumns prices references by the counts of the last round, and sums up the prices in each column.
func priceColumns(all []*value) {
	for _, v := range all {
		if v.referred && v.uses > 1 && v.isObject() {
			v.kind.repeated++
		}
	}
	for _, v := range all {
		others := v.kind.repeated
		if v.referred && v.uses > 1 {
			others = max(others-1, 0)
		}
		v.share = 1 / (1 + others)
		v.reference = referencePrice + (definitionPrice+v.body+v.share*v.names)/max(v.uses, 1)
		for _, m := range v.containers {
			m.column.together += v.written*m.body + m.headersIn(v)*m.names
			m.column.apart += v.written * min(m.reference, m.body+m.names)
		}
	}
}

// count counts the uses of all values from the root down, chooses the references on the way, and
// returns the price of the whole.
func count(all []*value, round int) (total float32) {
	for _, v := range all {
		v.counts = counts{}
	}
	all[len(all)-1].counts = counts{written: 1, headers: 1}
	for _, v := range slices.Backward(all) {
		if round == referToRepeats && (v.uses-1)*(v.body+v.names) > v.uses*referencePrice+definitionPrice {
			v.counts = counts{uses: v.uses, referred: true}
		}
		if v.referred {
			total += definitionPrice + (v.uses-v.written)*referencePrice
			v.written, v.headers = v.written+1, v.headers+v.share
		}
		total += v.written*v.own + v.headers*v.kind.price
		v.countMembers(round == referByColumn && v.nesting < maxNesting)
	}
	return total
}

// countMembers counts the uses that v makes of its containers.
func (v *value) countMembers(mayRefer bool) {
	for i := range v.containers {
		m := &v.containers[i]
		inTable := !mayRefer || m.isKey || m.column.together <= m.column.apart
		// An empty container is as short as a value can be.
		m.refers = !inTable && m.node.Present() > 0 && m.reference < m.body+m.names
		m.uses += v.written
		if m.refers {
			m.referred, m.nesting = true, max(m.nesting, v.nesting+1)
			continue
		}
		headers := v.written
		if inTable {
			headers = m.headersIn(v)
		}
		m.written, m.headers, m.nesting = m.written+v.written, m.headers+headers, max(m.nesting, v.nesting)
	}
}
