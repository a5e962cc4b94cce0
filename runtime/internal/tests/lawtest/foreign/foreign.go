// Package foreign stands for another module's package, with types that
// generated code in package lawtest cannot name.
package foreign

import "github.com/gcfgen/gcfgen/runtime/internal/tests/lawtest/foreign/internal/sealed"

// Account reaches unexported and internal types in every position.
type Account struct {
	audit
	Owner   person            `json:"owner,omitzero"`
	Backup  *person           `json:"backup"`
	Members []person          `json:"members"`
	Roles   map[role]*person  `json:"roles"`
	Record  sealed.Record     `json:"record"`
	Records [2]*sealed.Record `json:"records"`
	Chain   *link             `json:"chain,omitempty"`
}

type audit struct {
	Revision int `json:"revision"`
}

type role string

type person struct {
	Name string `json:"name"`
	Role role   `json:"role,omitempty"`
}

type link struct {
	Next *link `json:"next"`
}
