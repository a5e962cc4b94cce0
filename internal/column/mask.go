package column

import "math/bits"

// Mask has a bit for each member of a struct.
type Mask [Words]uint64

// Has reports whether the bit of member i is set.
func (m *Mask) Has(i int) bool { return m[uint8(i)/WordSize]&(1<<(uint(i)%WordSize)) != 0 }

// Set sets the bit of member i.
func (m *Mask) Set(i int) { m[uint8(i)/WordSize] |= 1 << (uint(i) % WordSize) }

// Clear clears the bit of member i.
func (m *Mask) Clear(i int) { m[uint8(i)/WordSize] &^= 1 << (uint(i) % WordSize) }

// From returns the first member from i on whose bit is set, or Most.
func (m *Mask) From(i int) int {
	for ; i < Most; i = (i | (WordSize - 1)) + 1 {
		if rest := m[uint8(i)/WordSize] >> (uint(i) % WordSize); rest != 0 {
			return i + bits.TrailingZeros64(rest)
		}
	}
	return Most
}

// Count returns how many bits are set.
func (m *Mask) Count() (n int) {
	for _, word := range m {
		n += bits.OnesCount64(word)
	}
	return n
}

// Masks sorts the members of a struct by their kinds.
type Masks struct {
	Always     Mask // never omitted
	Compared   Mask
	Solid      Mask // if it is not nil, it has some leaf that is not null
	Lists      Mask
	Structs    Mask
	Containers Mask
	Words      int  // how many words of each are in use
	NameLength int  // on average
	Fixed      bool // every struct of the type has the same columns, and can be judged without a look
	Nests      bool // some member may be more than a scalar
}

// MasksOf reads the letters of a struct's members.
func MasksOf(names []string, kinds string) Masks {
	m := Masks{Fixed: kinds != ""}
	for _, name := range names {
		m.NameLength += len(name)
	}
	m.NameLength /= max(len(names), 1)
	for i, letter := range []Kind(kinds) {
		kind := letter | ('a' - 'A')
		m.Nests = m.Nests || kind != Compared && kind != Scalar
		m.Fixed = m.Fixed && kind == letter && kind != Struct && kind != Unknown
		if i >= Most {
			continue
		}
		m.Words = i/WordSize + 1
		if kind == letter {
			m.Always.Set(i)
		}
		switch kind {
		case Compared:
			m.Compared.Set(i)
			m.Solid.Set(i)
		case Scalar:
			m.Solid.Set(i)
		case Struct:
			m.Structs.Set(i)
			m.Solid.Set(i)
		case List:
			m.Lists.Set(i)
			m.Containers.Set(i)
		case Container:
			m.Containers.Set(i)
		case Unknown:
		}
	}
	return m
}
