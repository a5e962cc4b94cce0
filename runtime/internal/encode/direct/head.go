package direct

// A container's head is all that stands before its first value, or before its count if it has one.
// The heads of the generic profile, for a member or an attachment named k or for item 3, are:
//
//	           object    list of scalars   other list, table
//	root                 ## [n]: a,b       ## [n]
//	member     ## k      k[n]: a,b         ## k [n]
//	attachment .k {}     .k [n]: a,b       .k [n]
//	item       @3 {}     @3 [n]: a,b       @3 [n]
//
// In the dense profile, only the root and its sections have sections and tables. All else is inline.

// hashes is the word for "## ".
const hashes = '#' | '#'<<8 | ' '<<16

// How much deeper than its head the body of a section or an item is, and that of an attachment.
const nestedIndent, attachedIndent = 2, 4

// bodyIndent is that of the rows or items of a list in e, and unless e is a section, that of the members of an object.
func (e *Encoder) bodyIndent() int { return e.indent + int(bodyIndents[e.form&15]) }

var bodyIndents = [16]uint8{items: nestedIndent, row: attachedIndent}

// head writes that of the container at position i as far as the forms agree, with "## " and a space
// around a member's key if spaced is 1. It returns where the rest goes, with lineRoom, or nil.
func (e *Encoder) head(i int, spaced int) (*output, pen) {
	o := e.out
	if e.keys == nil {
		return e.otherHead(i, spaced)
	}
	switch p, key := o.pen(), e.keys.Keys[i]; {
	case o.Lacks(e.memberRoom):
	case e.form == section:
		return o, p.indent(e.indent).put(hashes, 3*spaced).key(key).put(' ', spaced)
	case e.form != row || !e.Columns.numbered:
	case e.next == finished && e.attached == none:
		// After the last cell, an attachment can follow at once.
		e.attached = following
		return o, p.put('^'|'\n'<<8, 2).indent(e.indent).put('.', 1).key(key).put(' ', 1)
	case o.below != nil && !o.below.Lacks(e.memberRoom):
		o.keep(p.put('^'|'|'<<8, 2))
		e.attached = waiting
		return o.below, o.below.pen().indent(e.indent).put('.', 1).key(key).put(' ', 1)
	}
	return e.retryHead(i, spaced)
}

// retryHead removes what has stopped head in a struct.
func (e *Encoder) retryHead(i int, spaced int) (*output, pen) {
	o := e.out
	switch e.form {
	case section:
	case row:
		if o.below == nil {
			o.below = new(output)
			o.below.init(o.payload)
		}
		if !e.Columns.numbered {
			e.renumber()
		}
		o.below.room(e.memberRoom)
	default:
		Fail(e, i, errChanged())
	}
	if e.err != nil || !o.room(e.memberRoom) {
		return nil, pen{}
	}
	return e.head(i, spaced)
}

// otherHead is head in a map, in a list and at the root.
func (e *Encoder) otherHead(i int, spaced int) (*output, pen) {
	o, key := e.out, ""
	if e.isMap {
		key = e.mapKey(i)
	}
	switch {
	case !o.room(e.indent + len(key) + lineRoom):
	case e.form == section:
		return o, o.pen().indent(e.indent).put(hashes, 3*spaced).key(key).put(' ', spaced)
	case e.form == items:
		return o, o.pen().indent(e.indent).number('@', i).put(' ', 1)
	case e.form == atRoot:
		return o, o.pen().put(hashes, 3)
	default:
		Fail(e, i, errChanged())
	}
	return nil, pen{}
}
