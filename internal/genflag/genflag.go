// Package genflag defines the flags of gcfgen. The command reads them from its arguments, and
// the generator from each directive of a package.
package genflag

import (
	"errors"
	"flag"
	"io"
	"strconv"
	"strings"
)

// Layout is what the generated methods write. Of several flags for it, the last holds.
type Layout string

// The layouts, by the names that package wire has for them. No flag at all leaves the empty one.
const (
	Compact Layout = "Compact"
	Dense   Layout = "Dense"
	Spec35  Layout = "Spec35"
)

// OfSpec returns the layout for readers of a version of GCF.
func OfSpec(version string) (Layout, error) {
	switch version {
	case "3.5":
		return Spec35, nil
	case "3.6":
		return Compact, nil
	}
	return "", errors.New("the versions of GCF are 3.5 and 3.6")
}

// Values is what the flags set.
type Values struct {
	Types    []string
	Tags     []string
	Strict   bool
	Layout   Layout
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
	layout := func(l Layout) func(string) error {
		return func(value string) error {
			on, err := strconv.ParseBool(value)
			if on {
				v.Layout = l
			}
			return err
		}
	}
	fs := flag.NewFlagSet("gcfgen", flag.ContinueOnError)
	fs.SetOutput(io.Discard)
	fs.Func("type", "select these comma-separated `types`, besides those that directives select", list(&v.Types))
	fs.Func("tags", "read the package with these comma-separated build `tags`", list(&v.Tags))
	fs.BoolVar(&v.Strict, "strict", false, "refuse each field that would need reflection")
	fs.BoolFunc("compact", "make the methods write the layout of gcf.Compact, as they do by default", layout(Compact))
	fs.BoolFunc("dense", "make the methods write the dense profile, which only gcfgen and models read", layout(Dense))
	fs.Func("spec", "make the methods write for readers of this `version` of GCF: 3.5 or 3.6", func(version string) (err error) {
		v.Layout, err = OfSpec(version)
		return err
	})
	fs.BoolVar(&v.Describe, "describe", false, "let gcf.Prompt show the comments of fields and the values of constants")
	fs.BoolVar(&v.Check, "check", false, "write nothing, and fail if a generated file is out of date")
	return fs
}

// SplitList splits a flag's value at commas and spaces, as the go command does for -tags.
func SplitList(value string) []string {
	return strings.Fields(strings.ReplaceAll(value, ",", " "))
}
