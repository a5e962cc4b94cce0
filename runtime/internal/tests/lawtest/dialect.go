package lawtest

import (
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/gcfgen/gcfgen/runtime/internal/tests/lawtest/foreign"
)

// These hold what encoding/json treats differently once it stands on encoding/json/v2. The methods
// that need that package are in files with a build constraint.
//
//go:generate go tool gcfgen
type (
	newerSheet    Sheet[Newer]
	twinnedSheet  Sheet[Twinned]
	retaggedSheet Sheet[Retagged]
	oddSheet      Sheet[Oddities]

	// Login reaches such a method only in another package, where the generator may not see it.
	Login struct {
		User  string
		Token foreign.Token
	}

	// Pin has such a method itself.
	Pin struct{ Digits string }

	// Guest is a graph whose symbols have one.
	Guest struct {
		Symbols []GuestSymbol `gcf:",symbols"`
	}
)

// GuestSymbol has a name that hides itself.
type GuestSymbol struct {
	Name       Masked  `gcf:",qname"`
	Kind       string  `gcf:",kind"`
	Score      float64 `gcf:",score"`
	Provenance string  `gcf:",provenance"`
}

// Newer has the newer methods where no older one stands beside them.
type Newer struct {
	Pin      Pin
	Pins     []*Pin
	Heir     struct{ Pin }
	Token    foreign.Token
	Masked   Masked
	Masks    map[string]Masked
	Dots     []Dot
	ByDot    map[Dot]bool
	Shy      Shy
	Count    Count
	Quoted   Count  `json:",string"`
	QuotedAt *Count `json:",string"`
}

// Masked has AppendText alone.
type Masked string

// AppendText hides the string.
func (Masked) AppendText(dst []byte) ([]byte, error) { return append(dst, "***"...), nil }

// Dot is a byte with AppendText alone.
type Dot uint8

// AppendText writes a leading zero, so that it shows.
func (d Dot) AppendText(dst []byte) ([]byte, error) { return fmt.Appendf(dst, "0%d", d), nil }

// UnmarshalText reverses AppendText.
func (d *Dot) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 10, 8)
	*d = Dot(n)
	return err
}

// Shy has newer methods that may decline.
type Shy struct{ Declines bool }

// Count has newer methods that look at the string option.
type Count int8

// Twinned has newer methods only beside the older ones that they replace, so generated code stays in use.
type Twinned struct {
	JSON   Twin
	Text   TextTwin
	ByText map[TextTwin]int
	Number json.Number
}

// Twin has both generations of JSON methods, which disagree.
type Twin struct{ Seen string }

// MarshalJSON names itself.
func (Twin) MarshalJSON() ([]byte, error) { return []byte(`"MarshalJSON"`), nil }

// UnmarshalJSON names itself.
func (t *Twin) UnmarshalJSON([]byte) error {
	t.Seen = "UnmarshalJSON"
	return nil
}

// TextTwin has both methods for text, which disagree.
type TextTwin int8

// MarshalText writes only digits.
func (t TextTwin) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%d", t), nil }

// AppendText writes a sign and zeros.
func (t TextTwin) AppendText(dst []byte) ([]byte, error) { return fmt.Appendf(dst, "%+04d", t), nil }

// UnmarshalText reverses both.
func (t *TextTwin) UnmarshalText(text []byte) error {
	n, err := strconv.ParseInt(string(text), 10, 8)
	*t = TextTwin(n)
	return err
}

// Retagged has the tags that the dialects read differently.
//
//nolint:staticcheck // The tags are odd on purpose.
type Retagged struct {
	Euro     int          `json:"€"`
	Cut      int          `json:"cut'off,omitempty"`
	Quoted   int          `json:"'a,b'"`
	Spaced   int          `json:"spaced,omitempty\t"`
	Embedded Address      `json:",embed"`
	Pointer  *Item        `json:",embed,omitempty"`
	Inlined  Diamond      `json:",inline"`
	Named    Diamond      `json:"named,embed"`
	Scalar   int          `json:",embed,omitempty"`
	Level    LevelPointer `json:",string"`
	List     []int        `json:",string"`
	Open     struct {
		ID   int            `json:"the id"`
		Rest map[string]int `json:",embed"`
	}
	Far struct {
		Rest *map[string]*Item `json:",embed"`
	}
	Tied struct {
		A, B map[string]bool `json:",embed"`
	}
}

// LevelPointer is a named pointer to a scalar.
type LevelPointer *Level

// Oddities has the cases that random values do not reach.
type Oddities struct {
	Floats   map[float64]int `json:",omitempty"`
	Anything any             `json:",omitempty"`
	Promised json.Marshaler  `json:",omitempty"`
	Int      int             `json:",omitempty,string"`
	Float    float64         `json:",omitempty,string"`
	Bool     bool            `json:",omitempty,string"`
	String   string          `json:",omitempty,string"`
	Number   json.Number     `json:",omitempty,string"`
	Shout    Shout           `json:",omitempty,string"`
	Echo     Echo            `json:",omitempty,string"`
	ByEcho   map[Echo]int    `json:",omitempty"`
	Words    Words           `json:",omitempty"`
}

// Echo has both unmarshalers, and keeps what it was given.
type Echo string

// UnmarshalJSON names itself.
func (e *Echo) UnmarshalJSON(data []byte) error {
	*e = "JSON " + Echo(data)
	return nil
}

// UnmarshalText names itself.
func (e *Echo) UnmarshalText(text []byte) error {
	*e = "text " + Echo(text)
	return nil
}

// Words is a slice with UnmarshalText.
type Words []string

// UnmarshalText adds a word.
func (w *Words) UnmarshalText(text []byte) error {
	*w = append(*w, string(text))
	return nil
}
