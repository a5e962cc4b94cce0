// Package lenienttest holds gcf.Lenient to the forms that models write, with generated code and with the walker.
package lenienttest

import "time"

//go:generate go tool gcfgen -type=Reply

// Reply has a field of each kind that a form depends on.
type Reply struct {
	Name  string            `json:"name,omitempty"`
	Note  *string           `json:"note,omitempty"`
	OK    bool              `json:"ok,omitempty"`
	Count *int              `json:"count,omitempty"`
	When  *time.Time        `json:"when,omitempty"`
	Tags  []string          `json:"tags,omitempty"`
	Flags []bool            `json:"flags,omitempty"`
	Grid  [][]float64       `json:"grid,omitempty"`
	Pair  [2]int            `json:"pair,omitzero"`
	Env   map[string]string `json:"env,omitempty"`
	Owner *Owner            `json:"owner,omitempty"`
	Hosts map[string]Owner  `json:"hosts,omitempty"`
	Rows  []Row             `json:"rows,omitempty"`
	Extra any               `json:"extra,omitempty"`
}

// Owner is an object below the root or a row.
type Owner struct {
	Login string `json:"login,omitempty"`
	Admin bool   `json:"admin,omitempty"`
}

// Row nests to any depth.
type Row struct {
	ID    string   `json:"id,omitempty"`
	Size  *int     `json:"size-kb,omitempty"`
	Tags  []string `json:"tags,omitempty"`
	Owner *Owner   `json:"owner,omitempty"`
	Rows  []Row    `json:"rows,omitempty"`
}
