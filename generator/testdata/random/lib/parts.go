// Package lib has the fixed types that random ones are made of, and gets random ones of its own.
package lib

import (
	"encoding/json"
	"reflect"
	"strconv"
	"strings"
	"time"
)

type (
	Flag   bool
	Switch bool
	Name   string
	Count  uint16
	Ratio  float32
	Octet  byte
	Time   = time.Time
	Raw    = json.RawMessage
	Number = json.Number

	Zeroer interface{ IsZero() bool }

	Box[T any] struct {
		Value T   `json:"value,omitzero"`
		More  []T `json:"more,omitempty"`
	}
	List[T any] = []T
)

// Contrary is the body of each IsZero, so that a method that is passed over shows.
func Contrary[T any](v *T) bool { return !reflect.ValueOf(v).Elem().IsZero() }

// Hex has text methods, so it can be a key too.
type Hex int32

func (h Hex) MarshalText() ([]byte, error) { return strconv.AppendInt([]byte("x"), int64(h), 16), nil }

func (h *Hex) UnmarshalText(text []byte) error {
	n, err := strconv.ParseInt(strings.TrimPrefix(string(text), "x"), 16, 32)
	*h = Hex(n)
	return err
}

// Pair is an array in JSON.
type Pair struct{ X, Y int8 }

func (p Pair) MarshalJSON() ([]byte, error) { return json.Marshal([]int8{p.X, p.Y}) }

func (p *Pair) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &[]*int8{&p.X, &p.Y}) }

// Secret has a marshaler on its pointer, and no unmarshaler.
type Secret struct{ Word string }

func (*Secret) MarshalJSON() ([]byte, error) { return []byte(`{"Word":"***"}`), nil }
