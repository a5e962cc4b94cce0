package parser

import (
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Objects with the same names share one name list, so that the names are checked for repeats once
// and the reader binds them once. The lists outlast the payload, in copies of their own. A very long
// one is the keys of a map and will hardly come again; it is not shared, nor is any while they are full.
const (
	longList   = 256       // names
	listsSize  = 256 << 10 // bytes
	listSize   = 128       // about what a list takes besides its names
	nameSize   = 16        // and a name besides its text
	hashBits   = 9
	bucketSize = 8 // lists with one hash
)

// NameList is the names of the members of an object. It must not be changed.
type NameList struct {
	Names []string
	// Plain says that no name needs an escape between quotes, and bare that none needs the quotes in an
	// inline value. Both are false for a list that is not shared.
	Plain, bare bool

	packing *Packing // if the objects are packed rows
	payload uint64   // the document that number belongs to
	number  uint32
}

// sharedLists holds the lists that are shared.
type sharedLists struct {
	byHash [1 << hashBits][]*NameList
	// byFirstKey has, by a hash of its depth and its first key, the latest bare list of an inline object.
	byFirstKey [1 << hashBits]*NameList
	size       int
}

// listOf returns the list of the given names, and the position of the first that is a repeat, or none.
func (p *Parser) listOf(given []string) (l *NameList, repeat int) {
	var hash uint32
	for _, name := range given {
		if name != "" {
			hash = (hash + uint32(len(name))<<16 + uint32(name[0])<<8 + uint32(name[len(name)-1])) * 0x9E3779B1
		}
	}
	bucket := &p.lists.byHash[hash>>(32-hashBits)]
	for _, l := range *bucket {
		if slices.Equal(l.Names, given) {
			return l, none
		}
	}
	l, repeat = &NameList{Names: slices.Clone(given)}, p.index.Repeat(given)
	if repeat == none && len(given) <= longList && p.lists.size <= listsSize {
		p.lists.add(bucket, l)
	}
	return l, repeat
}

// add shares l if there is room. A list that finds its bucket full counts too, so that no bucket stays full for ever.
func (all *sharedLists) add(bucket *[]*NameList, l *NameList) {
	size := listSize
	for _, name := range l.Names {
		size += nameSize + len(name)
	}
	all.size += min(size, listsSize/8)
	if size > listsSize/8 || len(*bucket) == bucketSize {
		return
	}
	text := strings.Clone(strings.Join(l.Names, ""))
	l.Plain, l.bare, *bucket = true, true, append(*bucket, l)
	for i, name := range l.Names {
		l.Names[i], text = text[:len(name)], text[len(name):]
		l.Plain = l.Plain && scalar.UnescapedLen(name) == len(name)
		l.bare = l.bare && name != "" && scalar.KeyLen(name, scalar.Inline) == len(name)
	}
}

// listNumber returns the index of l in the document's NameLists.
func (p *Parser) listNumber(l *NameList) uint32 {
	if l.payload != p.payload {
		l.payload, l.number, p.NameLists = p.payload, uint32(len(p.NameLists)), append(p.NameLists, l)
	}
	return l.number
}
