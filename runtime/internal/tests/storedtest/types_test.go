package storedtest

import (
	"encoding/json"
	"net/netip"
	"time"
)

// Record has a field of each kind.
type Record struct {
	Name    string          `json:"name"`
	Live    bool            `json:"live"`
	Offset  int64           `json:"offset"`
	Port    uint16          `json:"port"`
	Ratio   float32         `json:"ratio"`
	Price   float64         `json:"price"`
	Amount  json.Number     `json:"amount"`
	Placed  time.Time       `json:"placed_at" gcf:"placed"`
	Blob    []byte          `json:"blob"`
	Octets  []Octet         `json:"octets"`
	Hash    uint64          `json:"hash,string"`
	Raw     json.RawMessage `json:"raw"`
	Host    netip.Addr      `json:"host"`
	Extra   any             `json:"extra"`
	Corner  [2]int          `json:"corner"`
	Labels  map[string]int  `json:"labels"`
	Lines   []Line          `json:"lines"`
	Next    *Record         `json:"next"`
	Comment string          `json:"comment,omitempty"`
	*Audit
}

// Octet is a named byte.
type Octet uint8

// Audit is embedded by pointer.
type Audit struct {
	Revision int `json:"revision"`
}

// Line is a row with a flattened object, an attachment and a constant column.
type Line struct {
	SKU  string `json:"sku"`
	Unit string `json:"unit"`
	Size struct {
		W int `json:"w"`
		H int `json:"h"`
	} `json:"size"`
	Tags []string `json:"tags,omitempty"`
}

// Shelf is a keyed set.
type Shelf []Stock

// Stock is a flat row with a key.
type Stock struct {
	SKU   string `json:"sku" gcf:",key"`
	Aisle string `json:"aisle"`
	Qty   int    `json:"qty"`
	Note  string `json:"note,omitempty"`
}

// Callers is a graph with every role.
type Callers struct {
	Tool   string      `gcf:",tool"`
	Budget int         `gcf:",budget"`
	Tokens uint32      `gcf:",tokens"`
	Root   string      `gcf:",pack_root"`
	Funcs  []*Function `gcf:",symbols"`
	Calls  []Call      `gcf:",edges"`
}

// Function is a symbol.
type Function struct {
	Name   string  `gcf:",qname"`
	Kind   Kind    `gcf:",kind"`
	Rank   float32 `gcf:",score"`
	Origin string  `gcf:",provenance"`
	Hops   int8    `gcf:",distance"`
}

// Kind is a named string.
type Kind string

// Call is an edge.
type Call struct {
	From   string `gcf:",source"`
	To     string `gcf:",target"`
	How    string `gcf:",type"`
	Status string `gcf:",status"`
}

// Outline is a graph without the optional roles.
type Outline struct {
	Funcs []Function `gcf:",symbols"`
}

// Login is a flat object.
type Login struct {
	User     string `json:"user"`
	Password string `json:"password"`
}

// Ticket has optional fields.
type Ticket struct {
	Title    *string    `json:"title,omitempty"`
	Body     *string    `json:"body,omitempty"`
	Comments int        `json:"comments,omitempty"`
	Opened   *time.Time `json:"opened,omitempty"`
}

// Task has required members.
type Task struct {
	Title    string `json:"title" gcf:",required"`
	Priority string `json:"priority"`
	Steps    []Step `json:"steps" gcf:",required"`
	Reviewer string `json:"reviewer,omitempty"`
}

// Step is a row of a task.
type Step struct {
	Name    string `json:"name" gcf:",required"`
	Minutes int    `json:"minutes" gcf:",required"`
}

// Board is a tree: a list of nested rows, beside other members.
type Board struct {
	Total  int     `json:"total"`
	Cursor string  `json:"cursor,omitempty"`
	Issues []Issue `json:"issues"`
}

// Issue repeats its author and the start of its URL.
type Issue struct {
	ID     int      `json:"id"`
	URL    string   `json:"url"`
	Title  string   `json:"title"`
	Author Author   `json:"author"`
	Labels []string `json:"labels,omitempty"`
}

// Author is an object that rows share.
type Author struct {
	Login string   `json:"login"`
	URL   string   `json:"url"`
	Teams []string `json:"teams"`
}
