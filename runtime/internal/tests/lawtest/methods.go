package lawtest

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"time"
)

// Celsius marshals itself to an object, on a value receiver.
type Celsius struct{ Degrees int16 }

// MarshalJSON writes spaces, which the runtime must pass over.
func (c Celsius) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, ` { "unit": "C", "value": %d } `, c.Degrees), nil
}

// MarshalText loses to MarshalJSON.
func (Celsius) MarshalText() ([]byte, error) { return nil, errors.New("MarshalJSON comes first") }

// UnmarshalJSON reverses MarshalJSON.
func (c *Celsius) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &struct{ Value *int16 }{&c.Degrees})
}

// Secret redacts itself, on a pointer receiver.
type Secret struct{ Token string }

// MarshalJSON never writes the token.
func (*Secret) MarshalJSON() ([]byte, error) { return []byte(`"redacted"`), nil }

// UnmarshalJSON keeps its argument, to show what it was given.
func (s *Secret) UnmarshalJSON(data []byte) error {
	s.Token = string(data)
	return nil
}

// Tally has an unmarshaler and no marshaler.
type Tally struct{ Calls uint8 }

// UnmarshalJSON counts its calls.
func (t *Tally) UnmarshalJSON([]byte) error {
	t.Calls++
	return nil
}

// Stamp inherits the marshalers of time.Time, which hide its other field.
type Stamp struct {
	time.Time
	Lost int
}

// Cell is a struct that is written as text.
type Cell struct{ Row, Column int8 }

// MarshalText writes a delimiter, which needs quotes.
func (c Cell) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%d|%d", c.Row, c.Column), nil }

// UnmarshalText reverses MarshalText.
func (c *Cell) UnmarshalText(text []byte) error {
	_, err := fmt.Sscanf(string(text), "%d|%d", &c.Row, &c.Column)
	return err
}

// Hex is a byte with a marshaler, so its slices are not base64.
type Hex uint8

// MarshalText writes digits that often look like a number.
func (h Hex) MarshalText() ([]byte, error) { return strconv.AppendUint(nil, uint64(h), 16), nil }

// UnmarshalText reverses MarshalText.
func (h *Hex) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 16, 8)
	*h = Hex(n)
	return err
}

// Shout is a string with a marshaler, which applies to values and not to keys.
type Shout string

// MarshalText adds a mark.
func (s Shout) MarshalText() ([]byte, error) { return []byte(s + "!"), nil }

// UnmarshalText adds another mark, to show that it ran.
func (s *Shout) UnmarshalText(text []byte) error {
	*s = Shout(text) + "?"
	return nil
}

// Even has IsZero on a value receiver.
type Even int

// IsZero holds for more than the zero value.
func (e Even) IsZero() bool { return e%2 == 0 }

// Odd has IsZero on a pointer receiver.
type Odd int

// IsZero does not hold for the zero value, and panics on nil.
func (o *Odd) IsZero() bool { return *o%2 != 0 }
