// Package lawtest holds generated codecs to the law that defines them: they
// write what gcf.FromJSON makes of encoding/json's output, and read what
// encoding/json would read. Between them, its types reach every layout.
package lawtest

import "time"

//go:generate go tool gcfgen -type=Scalars,ScalarRows,Order,Orders,Ledger,Pair,Points,Nests,Names,Tree

// Label is a named string. Named scalars need conversions in generated code.
type Label string

// Level is a named integer.
type Level int8

// Ratio is a named float.
type Ratio float32

// Flag is a named bool.
type Flag bool

// Scalars has a field of every scalar kind.
type Scalars struct {
	Bool    bool
	Int     int
	Int8    int8
	Int16   int16
	Int32   int32
	Int64   int64
	Uint    uint
	Uint8   uint8
	Uint16  uint16
	Uint32  uint32
	Uint64  uint64
	Uintptr uintptr
	Float32 float32
	Float64 float64
	String  string
	Bytes   []byte
	Time    time.Time
	Span    time.Duration
	Label   Label      `json:",omitempty"`
	Level   Level      `json:",omitempty"`
	Ratio   Ratio      `json:",omitempty"`
	Flag    Flag       `json:",omitempty"`
	Since   *time.Time `json:",omitempty"`
	Twice   **string
	Hidden  string `json:"-"`
}

// ScalarRows puts every scalar kind in a cell.
type ScalarRows []Scalars

// Order has a column that flattens, and others that need attachments.
type Order struct {
	ID       int               `json:"id"`
	Note     string            `json:"note,omitempty"`
	Customer *Customer         `json:"customer"`
	Items    []Item            `json:"items"`
	Tags     []string          `json:"tags,omitempty"`
	Labels   map[string]string `json:"labels,omitempty"`
	Paid     bool              `json:"paid"`
}

// Customer flattens to two levels.
type Customer struct {
	Name    string  `json:"name"`
	Address Address `json:"address"`
}

// Address has a key set that varies, which stops flattening.
type Address struct {
	City string `json:"city"`
	Zip  string `json:"zip,omitempty"`
}

// Item holds only scalars, so its tables can share a schema.
type Item struct {
	SKU   string  `json:"sku"`
	Count uint8   `json:"count"`
	Price float64 `json:"price,omitempty"`
}

// Orders is a root table.
type Orders []Order

// Ledger is a root keyed table.
type Ledger map[string]Order

// Pair is a struct that becomes a keyed table, unless Spare is null.
type Pair struct {
	Left  Item      `json:"left"`
	Right Address   `json:"1"`
	Spare **Address `json:"key,omitempty"`
}

// Points has objects that may be null in every leaf. Those cannot be
// flattened, and take an inline schema.
type Points []struct {
	At   Point  `json:"at"`
	From *Point `json:"from,omitempty"`
}

// Point has the three keys that an inline schema needs.
type Point struct{ X, Y, Z *string }

// Nests has containers directly inside containers.
type Nests struct {
	Matrix  [][]int
	Fixed   [2][2]string
	Holes   []*Item
	Pages   [][]Item
	Pairs   []Pair
	Blanks  []struct{}
	Records []map[string]*string
	Lists   map[string][]Label
	Grid    map[Label]map[string]*int
	Deep    []map[string]map[string]Point
	Stock   []struct{ Bins map[string]Item }
}

// Names has field names that need quotes or that a column cannot have.
type Names struct {
	Rows []struct {
		Path    string   `json:"a>b,omitempty"`
		Plain   int      `json:"a"`
		Arrow   *Address `json:">"`
		List    []Item   `json:"x>y>z,omitempty"`
		Proto   Address  `json:"prototype"`
		Spaced  bool     `json:"two words"`
		Dash    string   `json:"-x"`
		Bracket []int    `json:"n[1]"`
		Inner   []Arrow  `json:"é"`
	} `json:"rows"`
	Arrows []Arrow `json:"no columns"`
	Equals string  `json:"k=v"`
}

// Arrow has no field that can be a column.
type Arrow struct {
	Next int `json:"p>q"`
}

// Tree is recursive through a pointer, a slice and a map.
type Tree struct {
	Name     string          `json:"name"`
	Next     *Tree           `json:"next,omitempty"`
	Children []Tree          `json:"children,omitempty"`
	Index    map[string]Tree `json:"index,omitempty"`
}
