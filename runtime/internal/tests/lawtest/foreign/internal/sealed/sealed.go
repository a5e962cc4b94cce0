// Package sealed has types that package lawtest may reach but not import.
package sealed

// Record has a field of a named scalar type, which cannot be converted to by name.
type Record struct {
	Code  Code            `json:"code"`
	Codes map[Code][]Code `json:"codes,omitzero"`
}

// Code is a named integer.
type Code int16
