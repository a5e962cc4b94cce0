package parser

import "slices"

// Objects with the same names share one name list, so that the names are checked for repeats once
// and the reader binds them once. The lists outlast the payload, in copies of their own. A very long
// one is the keys of a map and will hardly come again; it is not shared, nor is any while they are full.
const (
	longList  = 256       // names
	listsSize = 256 << 10 // bytes
	listSize  = 128       // about what a list takes besides its names
	nameSize  = 16        // and a name besides its text
	hintBits  = 9
)

// list is a name list without repeats.
type list struct {
	names   []string
	payload uint64 // the document that number belongs to
	number  uint32
}

// lists holds the lists that are shared.
type lists struct {
	// byText has the names joined, with a byte that UTF-8 lacks before, between and after them.
	byText map[string]*list
	// recent saves joining the names. It has the latest list for each result of hint.
	recent [1 << hintBits]*list
	// byFirstKey has, for each result of firstKeyHash, that of the latest inline object whose keys were all bare.
	byFirstKey [1 << hintBits]*list
	text       []byte // the names that find did not know, joined; empty if they are not to be shared
	size       int
}

// hint mixes a few bytes of the names.
func hint(names []string) uint32 {
	if len(names) == 0 {
		return 0
	}
	h := uint32(len(names))
	for _, name := range [...]string{names[0], names[len(names)/2], names[len(names)-1]} {
		if name != "" {
			h = (h + uint32(len(name))<<16 + uint32(name[len(name)/2])<<8 + uint32(name[len(name)-1])) * 0x9E3779B1
		}
	}
	return h >> (32 - hintBits)
}

// find returns the list with these names, or nil.
func (all *lists) find(names []string) *list {
	recent := &all.recent[hint(names)]
	if l := *recent; l != nil && slices.Equal(l.names, names) {
		return l
	}
	all.text = all.text[:0]
	if len(names) > longList {
		return nil
	}
	text := all.text
	text = append(text, 0xFF)
	for _, name := range names {
		if len(text)+len(name) > listsSize/8 {
			return nil
		}
		text = append(append(text, name...), 0xFF)
	}
	all.text, *recent = text, all.byText[string(text)]
	return *recent
}

// add returns a new list of the names that find has just missed, or nil if they are not to be shared.
func (all *lists) add(names []string) *list {
	if len(all.text) == 0 || all.size > listsSize {
		return nil
	}
	if all.byText == nil {
		all.byText = make(map[string]*list)
	}
	text, l := string(all.text), &list{names: make([]string, len(names))}
	all.byText[text] = l
	all.size += listSize + len(text) + nameSize*len(names)
	for i, name := range names {
		l.names[i], text = text[1:][:len(name)], text[1+len(name):]
	}
	return l
}

// share is find, and then add, for names that have no repeats.
func (all *lists) share(names []string) *list {
	if l := all.find(names); l != nil {
		return l
	}
	return all.add(names)
}

// makeRoom empties the lists if they are full. It is called between documents.
func (all *lists) makeRoom() {
	if all.size > listsSize {
		*all = lists{}
	}
}

// numberFor returns the number that the names have in the document. l is their list, or nil.
func (p *Parser) numberFor(l *list, names []string) uint32 {
	if l != nil && l.payload == p.payload {
		return l.number
	}
	if l == nil {
		return p.addNameList(names)
	}
	l.payload, l.number, p.NameLists = p.payload, uint32(len(p.NameLists)), append(p.NameLists, l.names)
	return l.number
}

// nameList returns the number of the list of names, and the position of the first that is a repeat, or none.
func (p *Parser) nameList(names []string) (number uint32, repeat int) {
	l := p.lists.find(names)
	if l == nil {
		repeat = p.index.Repeat(names)
		if repeat != none {
			return p.addNameList(names), repeat
		}
		l = p.lists.add(names)
	}
	return p.numberFor(l, names), none
}

// distinctList is nameList for names that have no repeats.
func (p *Parser) distinctList(names []string) uint32 { return p.numberFor(p.lists.share(names), names) }

// tableList is distinctList for names that a table owns, and whose list it keeps in *kept.
func (p *Parser) tableList(kept **list, names []string) uint32 {
	if *kept == nil {
		*kept = p.lists.share(names)
	}
	if *kept != nil {
		return p.numberFor(*kept, names)
	}
	p.NameLists = append(p.NameLists, names)
	return uint32(len(p.NameLists) - 1)
}

// addNameList returns the number of a copy of names that is not shared.
func (p *Parser) addNameList(names []string) uint32 {
	start := len(p.names)
	p.names = append(p.names, names...)
	p.NameLists = append(p.NameLists, p.names[start:len(p.names):len(p.names)])
	return uint32(len(p.NameLists) - 1)
}
