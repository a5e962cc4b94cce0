package refs

import "github.com/gcfgen/gcfgen/runtime/internal/generic/record"

// Whether a reference pays depends on its neighbours. In a table an object costs only its values, as
// long as the whole column is written out; one reference there, and the others need their names in
// every row. So the members of a list, and the values at one site, are settled together.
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

// choice is what is known of a value's price and use.
type choice struct {
	own       float32 // the price of its scalars and delimiters
	body      float32 // that of all of it, as a row of a table
	names     float32 // what it costs more by itself
	share     float32 // the part of its names that its definition pays, since like ones share a table
	reference float32 // the price of a reference to it, with a share of the definition
	counts
}

// counts say how often something occurs in the payload.
type counts struct {
	uses      float32 // the value, or a reference to it
	written   float32 // the value, written out
	headers   float32 // its names
	constants float32 // a member in which all rows of its table agree
	referred  bool
	nesting   uint8 // the most definitions that it stands in
}

// site is one member of one kind of object: most likely a column.
type site struct {
	tally
	text  uint32 // 1 more than the node of the string that it holds
	mixed bool   // it holds several strings
}

// tally holds the prices of some values that are settled together, for each way to refer to them.
type tally struct{ none, some, all float32 }

// add counts v, which occurs so often, with its names so often if nothing is referred to.
func (t *tally) add(v *value, times, headers float32) {
	t.none += times*v.body + headers*v.names
	t.some += times * min(v.reference, v.body+v.names)
	t.all += times * v.reference
}

// flattens reports whether v can be part of its parent's row.
func (v *value) flattens() bool { return v.node.Traits&record.Pathless == 0 }

// listed reports whether the members of v are written as its rows or items. An object of like objects
// is rather flattened if it stands in many rows itself.
func (v *value) listed() bool {
	return v.isList && (!v.flattens() || v.headers*float32(v.node.Nested) >= v.written)
}

// headersIn returns how often the names of v are written for the edge e from parent.
func (v *value) headersIn(parent *value, e *edge) float32 {
	switch listed := parent.listed(); {
	case listed && e.follows:
		return 0
	case !listed && v.flattens():
		return parent.headers
	}
	return parent.written
}

// The rounds of spread.
const (
	referToNothing = iota
	referToRepeats
	referByTally
)

// chooseValues marks the edges to containers that become references, and returns what that saves.
func (s *sharer) chooseValues() (saving float32) {
	saving = s.spread(referToNothing)
	if !s.repeats {
		return 0
	}
	s.price()
	s.spread(referToRepeats)
	s.tallySites()
	total := s.spread(referByTally)
	// A gain within the error of the prices is not worth the reader's trouble.
	if total > saving*0.99 {
		total = s.spread(referToNothing)
	}
	return saving - total
}

// price sets the prices of each value from those of its members.
func (s *sharer) price() {
	for i := range s.list {
		v := &s.list[i]
		v.body, v.names = v.own, s.kinds[v.kind].price
		for _, e := range s.edges[v.from:v.to] {
			if e.isText {
				continue
			}
			member := &s.list[e.target]
			v.body += member.body
			switch {
			case e.follows:
			case member.flattens() && !v.isList:
				v.names += member.names
			default:
				v.body += attachPrice + member.names
			}
		}
		v.share = 1
	}
}

// tallySites prices references by the counts of the last round, and sums up the prices at each site.
func (s *sharer) tallySites() {
	for i := range s.sites {
		s.sites[i].tally = tally{}
	}
	for i := range s.kinds {
		s.kinds[i].repeated = 0
	}
	for i := range s.list {
		if v := &s.list[i]; v.referred && v.uses > 1 && v.kind != 0 {
			s.kinds[v.kind].repeated++
		}
	}
	for i := range s.list {
		v := &s.list[i]
		others := s.kinds[v.kind].repeated
		if v.referred && v.uses > 1 {
			others = max(others-1, 0)
		}
		v.share = 1 / (1 + others)
		v.reference = referencePrice + (definitionPrice+v.body+v.share*v.names)/max(v.uses, 1)
		for j := v.from; j < v.to && !v.listed(); j++ {
			if e := &s.edges[j]; !e.isText {
				member := &s.list[e.target]
				s.sites[e.site].add(member, v.written, member.headersIn(v, e))
			}
		}
	}
}

// spread counts the uses of all values from the root down, chooses the references on the way, and
// returns the price of the whole.
func (s *sharer) spread(round int) (total float32) {
	for i := range s.list {
		s.list[i].counts = counts{}
	}
	s.list[len(s.list)-1].counts = counts{written: 1, headers: 1, constants: 1}
	for i := len(s.list) - 1; i >= 0; i-- {
		v := &s.list[i]
		if round == referToRepeats && (v.uses-1)*(v.body+v.names) > v.uses*referencePrice+definitionPrice {
			v.counts = counts{uses: v.uses, referred: true}
		}
		if v.referred {
			total += definitionPrice + (v.uses-v.written)*referencePrice
			v.written, v.headers, v.constants = v.written+1, v.headers+v.share, v.constants+1
		}
		total += v.written*v.own + v.headers*s.kinds[v.kind].price
		if v.node.Nested > 0 {
			total += s.spreadFrom(v, round == referByTally && v.nesting < maxNesting)
		}
	}
	return total
}

// spreadFrom counts the uses that v makes of its containers, and returns the price of attaching them.
func (s *sharer) spreadFrom(v *value, mayRefer bool) (total float32) {
	edges, listed := s.edges[v.from:v.to], v.listed()
	var list tally
	for i := 0; i < len(edges) && mayRefer && listed; i++ {
		if e := &edges[i]; !e.isText {
			member := &s.list[e.target]
			list.add(member, v.written, member.headersIn(v, e))
			list.some += v.written * attachPrice
			if !e.follows {
				list.none += v.written * attachPrice
			}
		}
	}
	for i := range edges {
		e := &edges[i]
		if e.isText {
			continue
		}
		member, t := &s.list[e.target], list
		if mayRefer && !listed {
			t = s.sites[e.site].tally
		}
		none := e.isKey || t.none <= min(t.some, t.all)
		// An empty container is as short as a value can be.
		e.refers = !none && member.node.Present() > 0 && (t.all < t.some || member.reference < member.body+member.names)
		member.uses += v.written
		if e.refers {
			member.referred, member.nesting = true, max(member.nesting, v.nesting+1)
			continue
		}
		headers := v.written
		if none {
			headers = member.headersIn(v, e)
		}
		if !none || !e.follows && (listed || !member.flattens()) {
			total += v.written * attachPrice
		}
		if !none || !e.follows || v.kind != 0 {
			member.constants += v.written
		}
		member.written, member.headers, member.nesting = member.written+v.written, member.headers+headers, max(member.nesting, v.nesting)
	}
	return total
}
