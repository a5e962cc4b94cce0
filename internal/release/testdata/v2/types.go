// Package v2 is a user's code that needs what version 2 of wire added. Do not edit it.
package v2

// Login reaches a method that only encoding/json/v2 calls.
type Login struct {
	User     string   `json:"user"`
	Password Password `json:"password"`
}

// Password hides itself from Go 1.27.
type Password string

// AppendText writes stars.
func (Password) AppendText(dst []byte) ([]byte, error) { return append(dst, "***"...), nil }
