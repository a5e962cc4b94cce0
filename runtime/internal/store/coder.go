package store

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"reflect"
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// A record is a struct, and is stored as its fields in their order, up to the first that is not exported. An int, a uint32, a bool, the bits
// of a float64 and the microseconds of a time are each a varint; a string or a slice follows its length.
// Package gob would take ten times as long as the rest of a small delta, since it describes its types anew in every value.
//
// A stored value is this version, the record, and a CRC-32 of both. Replicas of different releases
// share a store, so the version must change whenever the exported fields of a record do.
const version = 1

var timeType = reflect.TypeFor[time.Time]()

func encode(pointer any) []byte {
	data := appendValue(append(make([]byte, 0, 512), version), reflect.ValueOf(pointer).Elem())
	return binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

func appendValue(dst []byte, v reflect.Value) []byte {
	var n uint64
	switch kind := v.Kind(); {
	case kind == reflect.String:
		return append(binary.AppendUvarint(dst, uint64(v.Len())), v.String()...)
	case kind == reflect.Slice:
		dst = binary.AppendUvarint(dst, uint64(v.Len()))
		for i := range v.Len() {
			dst = appendValue(dst, v.Index(i))
		}
		return dst
	case kind == reflect.Int:
		n = uint64(v.Int())
	case kind == reflect.Uint32:
		n = v.Uint()
	case kind == reflect.Float64:
		n = math.Float64bits(v.Float())
	case kind == reflect.Bool && v.Bool():
		n = 1
	case v.Type() == timeType:
		n = uint64(v.Interface().(time.Time).UnixMicro())
	case kind != reflect.Bool:
		for i := 0; i < v.NumField() && v.Field(i).CanSet(); i++ {
			dst = appendValue(dst, v.Field(i))
		}
		return dst
	}
	return binary.AppendUvarint(dst, n)
}

// decode returns nil for anything that encode did not write. The record's strings are parts of data.
func decode[T any](data []byte) *T {
	end, record := len(data)-crc32.Size, new(T)
	if end < 1 || data[0] != version || binary.BigEndian.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]) {
		return nil
	}
	if rest := readValue(data[1:end], reflect.ValueOf(record).Elem()); rest == nil || len(rest) > 0 {
		return nil
	}
	return record
}

// readValue returns the data after the value, or nil if that is damaged.
func readValue(data []byte, v reflect.Value) []byte {
	kind := v.Kind()
	if kind == reflect.Struct && v.Type() != timeType {
		for i := 0; i < v.NumField() && v.Field(i).CanSet(); i++ {
			data = readValue(data, v.Field(i))
		}
		return data
	}
	n, size := binary.Uvarint(data)
	// Each part of a string or a slice takes a byte or more.
	if size <= 0 || (kind == reflect.String || kind == reflect.Slice) && n > uint64(len(data)-size) {
		return nil
	}
	data = data[size:]
	switch kind {
	case reflect.String:
		v.SetString(memory.String(data[:n]))
		return data[n:]
	case reflect.Slice:
		v.Grow(int(n))
		v.SetLen(int(n))
		for i := range int(n) {
			data = readValue(data, v.Index(i))
		}
	case reflect.Int:
		v.SetInt(int64(n))
	case reflect.Uint32:
		v.SetUint(n)
	case reflect.Float64:
		v.SetFloat(math.Float64frombits(n))
	case reflect.Bool:
		v.SetBool(n != 0)
	default:
		v.Set(reflect.ValueOf(time.UnixMicro(int64(n))))
	}
	return data
}
