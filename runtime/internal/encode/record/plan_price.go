package record

import "github.com/gcfgen/gcfgen/runtime/internal/text/names"

// A value costs the same in any layout, so only names and punctuation are priced, and the body of an
// attachment cancels against that of the section that it would otherwise be.
//
// Prices are in eighths of a token. They follow from how tokenizers of the GPT family split text: a
// number, a run of punctuation and an indent of any depth are each one token, and a mark before a
// word often joins it.
const (
	token = 8

	cellPrice   = token         // "|"
	absentPrice = token         // "~", on top of its cell
	declPrice   = token / 2     // "," before a name in a header
	stepPrice   = token * 3 / 4 // ">" in a path
	pathPrice   = token         // the quotes and the comma between two paths

	linePrice    = token * 5 / 2 // the indent, "=" and line feed of a member
	sectionPrice = 3 * token     // the indent, "##" and line feed of a section
	attachPrice  = token * 3 / 2 // "^" in the row, then "." and " {}" below it
	numberPrice  = 5 * token / 2 // "@7 " before a row with attachments
	itemPrice    = 3 * token     // "@7 {}" before an item
	keyedPrice   = 4 * token     // " [2:]{key"

	pairPrice    = token     // the "=" of an inline member; the space before it joins the name
	bracesPrice  = token     // "},{" or "}" after an inline object
	newLinePrice = 2 * token // a line feed and an indent in the place of that space
	openingPrice = 3 * token // "## " and " [2]" in the place of "=["
)

// prices are those in which the profiles differ.
type prices struct {
	member int // the punctuation of a member that has no column
	object int // what an object adds to that
	path   int // the punctuation of a path in a header, without its steps
}

var (
	genericPrices = prices{linePrice, sectionPrice - linePrice, pathPrice}
	densePrices   = prices{pairPrice, bracesPrice, declPrice}
)

// namePrice takes a bare name for words, and any other for shorter pieces in quotes.
func namePrice(key []byte) int {
	if key[0] != '"' {
		return token*5/8 + len(key)
	}
	return token*5/8 + 3*len(key)/2
}

// cellsPrice is that of the cells of one column in some rows, of which present have a value.
func cellsPrice(rows, present int) int { return rows*cellPrice + (rows-present)*absentPrice }

// valuePrice is about that of a cell as an inline value, as far as some depth.
func valuePrice(l *Level, at uint32, depth int) int {
	price := token/2 + 2*len(l.Token(at))
	if !l.Cells[at].IsContainer() || depth == 0 {
		return price
	}
	n := l.Child(l.Cells[at])
	for i := range n.Count {
		if l.Down.Cells[n.First+i].Ref == Omitted {
			continue
		}
		price += pairPrice + valuePrice(l.Down, n.First+i, depth-1)
		if n.Shape != nil {
			price += token + len(n.Shape.Names[i])
		}
	}
	return price
}

// tableOverLines is what some objects with the names of n save on the lines of their members, if one header has
// those names for all. Each is taken to be of the average length.
func tableOverLines(n *Node, objects int) int {
	spelling := names.Spell(n.Shape)
	name := token/2 + len(spelling.Text)/max(len(spelling.Names), 1)
	return int(n.Present()) * ((objects-1)*name + objects*(linePrice-cellPrice))
}

// keyedSaving is what some objects of the generic profile save on sections by being keyed tables, going
// by their first two rows. They lose that if their members become columns.
func (p *planner) keyedSaving(o *objects) (saving int) {
	for i := 0; i < len(o.nodes) && o.places != 0 && !p.dense; i++ {
		if n := o.nodes[i]; n.Nested >= 2 && n.Nested == n.Present() {
			rows := o.level.Children(n)
			if rows[0].Shape != nil && rows[1].Shape != nil && rows[0].Nested == 0 && sameNames(o.level.Down, &rows[0], &rows[1]) {
				saving += max(tableOverLines(&rows[0], len(rows))-keyedPrice, 0)
			}
		}
	}
	return saving
}
