package scalar

import (
	"unicode/utf8"

	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// Grade has the classes that some bytes lack, so that of a whole string is the AND of those of its parts,
// which may overlap. Bytes outside ASCII have grade 0, which is to say every class.
type Grade uint8

// Plain is the grade of bytes of no class.
const Plain = ^Grade(0)

// Class returns the classes of the bytes.
func (g Grade) Class() Class { return Class(^g) }

// grades has the grade of every two bytes. Looking up pairs takes less than half the instructions of
// testing a word for six kinds of byte. Text in ASCII touches only a few kilobytes of the table.
var grades [1 << 16]Grade

//nolint:gochecknoinits // As the result of a function, all 64 kilobytes would be written twice.
func init() {
	var single [utf8.RuneSelf]Grade
	for c := range single {
		single[c] = ^Grade(classes[c])
	}
	for second, a := range single {
		for first, b := range single {
			grades[second<<8|first] = a & b
		}
	}
}

// gradePair returns the grade of two bytes.
func gradePair(a, b byte) Grade { return grades[uint16(a)|uint16(b)<<8] }

// gradeHalf returns the grade of four bytes.
func gradeHalf(x uint32) Grade { return grades[uint16(x)] & grades[x>>16] }

// gradeAt returns the grade of the four bytes of s from i on, which the caller knows to be there.
func gradeAt(s string, i int) Grade {
	return grades[memory.PairAt(s, i)] & grades[memory.PairAt(s, i+2)]
}
