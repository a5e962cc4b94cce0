package store

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"slices"
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// Record is a pointer to what is stored. Code passes each of its fields to c, always in the same
// order, and so serves both to write and to read. Package gob would take ten times as long as the
// rest of a small delta, since it describes its types anew in every value.
type Record[T any] interface {
	*T
	Code(c *Coder)
}

// Coder writes a record, or reads one. A number is a varint, and a string or a list follows its length.
type Coder struct {
	data             []byte // written so far, or left to read
	reading, damaged bool
}

// A stored value is this version, the record, and a CRC-32 of both. Replicas of different releases
// share a store, so the version must change whenever a record does.
const version = 1

func encode[T any, R Record[T]](record R) []byte {
	c := Coder{data: append(make([]byte, 0, 512), version)}
	record.Code(&c)
	return binary.BigEndian.AppendUint32(c.data, crc32.ChecksumIEEE(c.data))
}

// decode returns nil for anything that encode did not write. The record's strings are parts of data.
func decode[T any, R Record[T]](data []byte) R {
	end := len(data) - crc32.Size
	if end < 1 || data[0] != version || binary.BigEndian.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]) {
		return nil
	}
	record, c := R(new(T)), Coder{data: data[1:end], reading: true}
	record.Code(&c)
	if c.damaged || len(c.data) > 0 {
		return nil
	}
	return record
}

// Number codes integers.
func Number[N ~int | ~uint | ~int64 | ~uint32 | ~uint64](c *Coder, all ...*N) {
	for _, n := range all {
		if c.reading {
			read, size := binary.Uvarint(c.data)
			*n, c.data, c.damaged = N(read), c.data[max(size, 0):], c.damaged || size <= 0
		} else {
			c.data = binary.AppendUvarint(c.data, uint64(*n))
		}
	}
}

// length codes that of something whose parts take a byte or more each.
func (c *Coder) length(n int) int {
	Number(c, &n)
	if c.reading && uint(n) > uint(len(c.data)) {
		c.damaged = true
		return 0
	}
	return n
}

// Bytes codes bytes. Those that are read must not be changed.
func (c *Coder) Bytes(b *[]byte) {
	if n := c.length(len(*b)); c.reading {
		*b, c.data = c.data[:n:n], c.data[n:]
	} else {
		c.data = append(c.data, *b...)
	}
}

// Strings codes each of its arguments.
func (c *Coder) Strings(all ...*string) {
	for _, s := range all {
		if n := c.length(len(*s)); c.reading {
			*s, c.data = memory.String(c.data[:n]), c.data[n:]
		} else {
			c.data = append(c.data, *s...)
		}
	}
}

// as codes a value as the number that stands for it.
func as[T any](c *Coder, v *T, n uint64, from func(uint64) T) {
	Number(c, &n)
	if c.reading {
		*v = from(n)
	}
}

// Bool codes a bool.
func (c *Coder) Bool(b *bool) {
	var n uint64
	if *b {
		n = 1
	}
	as(c, b, n, func(n uint64) bool { return n != 0 })
}

// Float codes a float.
func (c *Coder) Float(f *float64) { as(c, f, math.Float64bits(*f), math.Float64frombits) }

// Time codes an instant to the microsecond, which covers the zero time.
func (c *Coder) Time(t *time.Time) {
	as(c, t, uint64(t.UnixMicro()), func(n uint64) time.Time { return time.UnixMicro(int64(n)) })
}

// List codes a slice, with code for each element.
func List[E any](c *Coder, list *[]E, code func(*E)) {
	if n := c.length(len(*list)); c.reading {
		*list = slices.Grow([]E(nil), n)[:n] // nil if it is empty
	}
	for i := range *list {
		code(&(*list)[i])
	}
}
