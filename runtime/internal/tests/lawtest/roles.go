package lawtest

import (
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/tests/lawtest/foreign"
)

//go:generate go tool gcfgen -type=Callers,OddGraph,ForeignGraph,WalledGraph,Atlas,KeyedRow

// Callers is a graph with types of its own. It lacks most of the optional roles.
type Callers struct {
	Tool  string     `json:"tool" gcf:",tool"`
	Funcs []Function `json:"funcs" gcf:",symbols"`
	Calls []Call     `json:"calls" gcf:",edges"`
}

// Function is a symbol.
type Function struct {
	Name   string  `json:"name" gcf:",qname"`
	Kind   string  `json:"kind" gcf:",kind"`
	Rank   float32 `json:"rank" gcf:",score"`
	Origin string  `json:"origin" gcf:",provenance"`
	File   string  `json:"file" gcf:"-"` // a graph has no place for it
}

// Call is an edge.
type Call struct {
	From string `json:"from" gcf:",source"`
	To   string `json:"to" gcf:",target"`
	How  string `json:"how" gcf:",type"`
}

// OddGraph has every role, each where it is hardest to copy.
type OddGraph struct {
	Links []oddEdgePointer `gcf:",edges,omitempty"`
	*oddBody
	Tokens uint64 `gcf:",tokens,string"`
	Root   Label  `gcf:",pack_root"`
	Debug  []int  `json:"-"`
}

type oddBody struct {
	*oddHeader
	Nodes oddSymbols `gcf:",symbols"`
}

type oddHeader struct {
	Tool   Label `gcf:",tool"`
	Budget int16 `gcf:",budget"`
}

type oddSymbols []*oddSymbol

type oddSymbol struct {
	Hops Level `gcf:",distance"`
	oddName
	*oddRank
	Line int `gcf:"-"`
}

type oddName struct {
	Name Label  `gcf:",qname,key"`
	Kind string `gcf:",kind"`
}

type oddRank struct {
	Score  Ratio `gcf:",score"`
	Origin Label `gcf:",provenance"`
}

type oddEdgePointer *struct {
	Call
	Status Label `gcf:",status"`
}

// ForeignGraph is made of types that generated code cannot name.
type ForeignGraph foreign.Index

// WalledGraph has generated methods, which leave the copying to the walker.
type WalledGraph struct {
	Nodes []foreign.Walled `gcf:",symbols"`
}

// Atlas holds a graph, and is none itself.
type Atlas struct{ Callers Callers }

// KeyedRow has a key, and each way to omit a field.
type KeyedRow struct {
	ID    int        `json:"id" gcf:",key"`
	Note  string     `json:"note,omitempty"`
	Tags  []string   `json:"tags,omitempty"`
	Seen  *time.Time `json:"seen,omitzero"`
	None  [0]int     `json:"none,omitempty"`
	Inner struct {
		N int `json:"n,omitempty"`
	} `json:"inner,omitzero"`
	*keyedExtra
}

type keyedExtra struct {
	Extra int `json:"extra,omitempty"`
}
