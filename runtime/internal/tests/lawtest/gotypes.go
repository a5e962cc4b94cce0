package lawtest

import (
	"encoding/json"
	"math/big"
	"net"
	"net/netip"
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/tests/lawtest/foreign"
)

// A Sheet puts a type in a section, a table and a keyed table. No instance is
// selected, so gcf.Marshal takes one through the walker.
type Sheet[T any] struct {
	One    T             `json:"one"`
	Rows   []T           `json:"rows"`
	ByName map[string]*T `json:"by_name"`
}

// These have the fields of a Sheet, and generated code.
//
//go:generate go tool gcfgen
type (
	embeddingSheet Sheet[Embedding]
	borrowedSheet  Sheet[Borrowed]
	keysSheet      Sheet[Keys]
	rawSheet       Sheet[Raw]
	omittedSheet   Sheet[Omitted]
	quotedSheet    Sheet[Quoted]
	dynamicSheet   Sheet[Dynamic]
	customSheet    Sheet[Custom]
	wideSheet      Sheet[Wide]
)

// Embedding has each of encoding/json's rules for promoted fields.
type Embedding struct {
	Shallow string
	Left
	*Right
	private
	Address `json:"address"`
	Label
	*Level
	Arrow `json:"-"`
}

// Left and Right compete for names.
type Left struct {
	Shallow string // loses to the field of Embedding
	Tied    int    // dropped
	Winner  int    `json:"Tagged"`
	Diamond
}

// Right is behind a pointer, and has another pointer behind it.
type Right struct {
	Tied   int
	Tagged int // loses to Left.Winner
	Only   *string
	Diamond
	*Item
	*Right
}

// Diamond is reached twice at one depth, so its field is dropped.
type Diamond struct{ Facet int }

type private struct{ Promoted bool }

// Borrowed has types that are foreign, aliased, anonymous or generic.
type Borrowed struct {
	foreign.Account
	Alias     Addresses
	Anonymous []struct{ A, B *struct{ C int8 } }
	Page      Page[foreign.Account]
	Pages     map[string]Page[*Page[Level]]
	Pointer   ItemPointer
}

// Addresses is an alias.
type Addresses = []Address

// ItemPointer is a named pointer.
type ItemPointer *Item

// Page is generic and recursive.
type Page[T any] struct {
	Items []T      `json:"items"`
	Last  T        `json:"last,omitzero"`
	Next  *Page[T] `json:"next,omitempty"`
}

// Keys has a map for each kind of key.
type Keys struct {
	Signed   map[int]string
	Unsigned map[uint64]Item
	Named    map[Level]bool
	Text     map[Cell]int
	Hex      map[Hex]int
	Shouted  map[Shout]int
	Address  map[netip.Addr]*Item
}

// Raw has the types that encoding/json treats specially.
type Raw struct {
	Bytes    []byte
	Optional []byte `json:",omitempty"`
	Named    []Octet
	Array    [2]byte
	Hexes    []Hex
	Message  json.RawMessage
	Pointer  *json.RawMessage
	Messages map[string]json.RawMessage `json:",omitempty"`
	Number   json.Number
	Numbers  []json.Number
	Maybe    json.Number `json:",omitempty"`
}

// Octet is a named byte, whose slices are still base64.
type Octet byte

// Omitted has omitzero and omitempty on each kind of type.
type Omitted struct {
	Int       int               `json:",omitzero"`
	Float     float64           `json:",omitzero"`
	Float32   float32           `json:",omitempty"`
	Time      time.Time         `json:",omitzero"`
	TimePtr   *time.Time        `json:",omitzero"`
	Slice     []int             `json:",omitzero"`
	Map       map[string]int    `json:",omitzero"`
	Array     [1]bool           `json:",omitzero"`
	NoArray   [0]int            `json:",omitempty"`
	Struct    Address           `json:",omitzero"`
	Never     Address           `json:",omitempty"`
	Listy     struct{ A []int } `json:",omitzero"`
	ByValue   Even              `json:",omitzero"`
	Both      Odd               `json:",omitzero,omitempty"`
	ByPointer *Odd              `json:",omitzero"`
	Any       any               `json:",omitzero"`
}

// Quoted has the string option wherever it applies.
type Quoted struct {
	Bool    bool        `json:",string"`
	Int     int64       `json:",string"`
	Uint    uint8       `json:",string,omitempty"`
	Float   float64     `json:",string"`
	Ratio   Ratio       `json:",string"`
	String  string      `json:",string"`
	Pointer *Level      `json:",string"`
	Number  json.Number `json:",string"`
}

// Dynamic has interfaces in every position.
type Dynamic struct {
	Any      any
	Optional any `json:",omitempty"`
	Pointer  *any
	List     []any
	Object   map[string]any
}

// Custom has marshalers in every position where encoding/json calls them.
type Custom struct {
	Value    Celsius
	Pointer  Secret
	Optional *Secret
	List     []Secret
	Array    [1]Secret
	Values   map[string]Celsius
	Pointers map[string]*Secret
	Cell     Cell
	Cells    map[string]Cell
	Shout    Shout
	Stamp    Stamp
	Big      *big.Int
	IP       net.IP
	// Before Go 1.27, encoding/json finds the promoted UnmarshalJSON of an anonymous struct only through a pointer.
	Through *struct{ Celsius }
	Beside  struct {
		Tally
		Extra int
	}
}

// Wide has more fields than a word has bits.
type Wide struct {
	F00, F01, F02, F03, F04, F05, F06, F07, F08, F09, F10, F11, F12, F13, F14, F15, F16, F17, F18, F19, F20, F21, F22, F23, F24, F25, F26, F27, F28, F29                               bool
	F30, F31, F32, F33, F34, F35, F36, F37, F38, F39, F40, F41, F42, F43, F44, F45, F46, F47, F48, F49, F50, F51, F52, F53, F54, F55, F56, F57, F58, F59, F60, F61, F62, F63, F64, F65 Level `json:",omitempty"`

	F66 *Address `json:",omitempty"`
	F67 []Item   `json:",omitempty"`
	F68 Address
	F69 bool
}
