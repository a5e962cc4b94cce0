// Package genflag defines the flags of gcfgen. The command reads them from its arguments, and
// the generator from each directive of a package.
package genflag

import (
	"flag"
	"io"
	"strings"
)

// Values is what the flags set.
type Values struct {
	Types    []string
	Tags     []string
	Strict   bool
	Compact  bool
	Describe bool
	Check    bool
}

// NewSet returns the flags that set v. The set prints nothing, and leaves errors to the caller.
func NewSet(v *Values) *flag.FlagSet {
	list := func(dst *[]string) func(string) error {
		return func(value string) error {
			*dst = append(*dst, SplitList(value)...)
			return nil
		}
	}
	fs := flag.NewFlagSet("gcfgen", flag.ContinueOnError)
	fs.SetOutput(io.Discard)
	fs.Func("type", "select these comma-separated `types`, besides those that directives select", list(&v.Types))
	fs.Func("tags", "read the package with these comma-separated build `tags`", list(&v.Tags))
	fs.BoolVar(&v.Strict, "strict", false, "refuse each field that would need reflection")
	fs.BoolVar(&v.Compact, "compact", false, "make MarshalGCF and AppendGCF write the layout of gcf.Compact")
	fs.BoolVar(&v.Describe, "describe", false, "let gcf.Prompt show the comments of fields and the values of constants")
	fs.BoolVar(&v.Check, "check", false, "write nothing, and fail if a generated file is out of date")
	return fs
}

// SplitList splits a flag's value at commas and spaces, as the go command does for -tags.
func SplitList(value string) []string {
	return strings.Fields(strings.ReplaceAll(value, ",", " "))
}
