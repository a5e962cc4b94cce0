package lawtest

import (
	"encoding/json"
	"fmt"
)

// These hold the cases where GCF is not what encoding/json sends, or where only one direction works.
//
//go:generate go tool gcfgen
type (
	taggedSheet   Sheet[Tagged]
	departedSheet Sheet[Departed]
)

// Tagged differs from its JSON form.
type Tagged struct {
	Name     string `json:"name" gcf:"n"`
	Password string `json:"password" gcf:"-"`
	Hidden   string `json:"-" gcf:",omitempty"`
	Done     func() `json:"-"`
	*Address `gcf:"-"`
}

// Departed has a field for each way to depart from encoding/json, or to fail like it.
type Departed struct {
	*private
	Secrets  map[string]Secret `json:",omitempty"`
	Any      any               `json:",omitempty"`
	Stringer fmt.Stringer      `json:",omitempty"`
	Promised json.Marshaler    `json:",omitempty"`
	Items    []Item            `json:",omitempty"`
	Pair     *[2]int           `json:",omitempty"`
	Message  json.RawMessage   `json:",omitzero"`
	Number   json.Number       `json:",omitempty"`
	Keys     map[Level]int     `json:",omitempty"`
	Tally    quotedTally       `json:",omitempty,string"`
	Huge     uint64            `json:",omitempty,string"`
}

type quotedTally int

func (q *quotedTally) UnmarshalJSON([]byte) error {
	*q++
	return nil
}
