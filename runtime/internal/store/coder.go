package store

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"reflect"
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// A record is a struct, and is stored as its exported fields in their order. An int, a uint32, a bool, the bits
// of a float64 and the microseconds of a time are each a varint; a string or a slice follows its length.
// Package gob would take ten times as long as the rest of a small delta, since it describes its types anew in every value.
//
// A stored value is this version, the record, and a CRC-32 of both. Replicas of different releases
// share a store, and what a release has stored must still open. So a record whose exported fields change needs
// another version, and code that reads this one. TestStoredFields, beside each record, fails on such a change.
const version = 1

var timeType = reflect.TypeFor[time.Time]()

// coder writes a record, or reads one.
type coder struct {
	data             []byte // written so far, or left to read
	reading, damaged bool
}

func encode(pointer any) []byte {
	c := coder{data: append(make([]byte, 0, 512), version)}
	c.code(reflect.ValueOf(pointer).Elem())
	return binary.BigEndian.AppendUint32(c.data, crc32.ChecksumIEEE(c.data))
}

// decode returns nil for anything that encode did not write. The record's strings are parts of data.
func decode[T any](data []byte) *T {
	end := len(data) - crc32.Size
	if end < 1 || data[0] != version || binary.BigEndian.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]) {
		return nil
	}
	record, c := new(T), coder{data: data[1:end], reading: true}
	c.code(reflect.ValueOf(record).Elem())
	if c.damaged || len(c.data) > 0 {
		return nil
	}
	return record
}

// code writes or reads v. It sets numbers in either case, so records may share only their strings and lists of those.
func (c *coder) code(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.String && c.reading:
		n := c.length(0)
		v.SetString(memory.String(c.data[:n]))
		c.data = c.data[n:]
	case kind == reflect.String:
		c.data = append(binary.AppendUvarint(c.data, uint64(v.Len())), v.String()...)
	case kind == reflect.Slice:
		if n := c.length(v.Len()); c.reading {
			v.Grow(n)
			v.SetLen(n)
		}
		for i := range v.Len() {
			c.code(v.Index(i))
		}
	case kind == reflect.Uint32:
		v.SetUint(c.number(v.Uint()))
	case kind == reflect.Int:
		v.SetInt(int64(c.number(uint64(v.Int()))))
	case kind == reflect.Float64:
		v.SetFloat(math.Float64frombits(c.number(math.Float64bits(v.Float()))))
	case kind == reflect.Bool:
		v.SetBool(c.number(map[bool]uint64{true: 1}[v.Bool()]) != 0)
	case v.Type() == timeType:
		t := v.Addr().Interface().(*time.Time)
		*t = time.UnixMicro(int64(c.number(uint64(t.UnixMicro()))))
	default:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() {
				c.code(field)
			}
		}
	}
}

// number writes n and returns it, or else returns what it reads.
func (c *coder) number(n uint64) uint64 {
	if !c.reading {
		c.data = binary.AppendUvarint(c.data, n)
		return n
	}
	n, size := binary.Uvarint(c.data)
	c.data, c.damaged = c.data[max(size, 0):], c.damaged || size <= 0
	return n
}

// length is number for a string or a slice, whose parts take a byte or more each.
func (c *coder) length(n int) int {
	coded := c.number(uint64(n))
	if c.reading && coded > uint64(len(c.data)) {
		c.damaged, coded = true, 0
	}
	return int(coded)
}
