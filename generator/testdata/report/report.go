// Package report has a field that cannot be encoded.
package report

//go:generate go tool gcfgen
type Build struct {
	Name string
	Done chan struct{}
}
