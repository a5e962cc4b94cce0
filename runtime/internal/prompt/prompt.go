// Package prompt writes the instruction with which a model writes a value of a Go type. It makes up a
// value that has every member, has the real writer print it, and adds the rules that this text calls for.
package prompt

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/fit"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
)

// For returns the instruction for t. Of the settings it heeds the layout and the selection.
func For(t reflect.Type, given *config.Config) (string, error) {
	t, _ = reader.Pointee(t)
	root, failure := govalue.Root(t)
	if failure != nil {
		return "", failure
	}
	s := sampleOf(root, given.Layout.IsDense())
	rules := s.genericRules
	if s.isGraph {
		rules = s.graphRules
	}
	example, err := s.print(given)
	if err != nil {
		return "", err
	}
	if err := read(example, reflect.New(t).Interface()); err != nil {
		return "", unreadable(t, err)
	}
	// A closing fence is what tells a whole reply from one that was cut at the end of a line.
	fence := "```"
	for strings.Contains(example, fence) {
		fence += "`"
	}
	text := fmt.Sprintf("Answer only in fenced GCF, like this with your values:\n\n%s\n%s%[1]s\n\n%[3]s", fence, example, strings.Join(rules(example), "\n"))
	return strings.TrimSpace(text) + "\n", nil
}

// print returns the payload of the sample.
func (s *sample) print(given *config.Config) (string, error) {
	c := *config.Default
	c.Style, c.Selection, c.Narrow = given.Style, given.Selection, given.Narrow
	// Compact would fit the layout to the example's few rows, and a model is not asked to write references.
	c.Layout = config.Canonical
	if s.dense {
		c.Layout, c.NoFlatten = config.Dense, true // models write objects inline unasked
	}
	// A column of the example may be constant by chance, and a model would keep that value.
	c.Spec35 = true
	c.Example, c.RootLines = true, true
	if len(s.writeOnly) > 0 {
		c.Selection.Without, c.Narrow = append(s.writeOnly, c.Selection.Without...), record.Narrowing(fit.Select)
	}
	return write(s.value.Interface(), &c)
}

// unreadable says that the example of t does not decode. The decoder's line and advice are for whoever
// wrote the payload, which is not the caller.
func unreadable(t reflect.Type, err error) error {
	const remedy = "the options must select each required member; for a type that takes only its named constants, generate with -describe, or leave it out with gcf.Without"
	cause, _ := errors.AsType[*fault.Error](err) // every error of the runtime is one
	problem := fmt.Sprintf("no example of %v can be read back into it: %s", t, cause.Problem)
	return &fault.Error{Code: fault.UnsupportedType, Path: cause.Path, Problem: problem, Remedy: remedy, Err: err}
}
