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
	// A type may be met before the one that describes it, so the first sample only collects descriptions.
	known := descriptions{map[string]string{}, map[string]map[string]any{}}
	newSample(t, known, abridged)
	s := newSample(t, known, whole)
	if s.values > mostValues {
		s = newSample(t, known, abridged)
	}
	text, err := s.instruction(root, given)
	if err != nil {
		return newSample(t, known, careful).instruction(root, given)
	}
	return text, nil
}

// instruction prints the sample, reads it back, and adds its rules.
func (s *sample) instruction(root govalue.Untyped, given *config.Config) (string, error) {
	rules := s.genericRules
	if root.ToGraph != nil {
		s.linkGraph(root)
		rules = s.graphRules
	}
	example, err := s.print(given)
	if err != nil {
		return "", err
	}
	if err := read(example, root.Type); err != nil {
		return "", unreadable(root.Type, err)
	}
	// A closing fence is what tells a whole reply from one that was cut at the end of a line.
	fence := "```"
	for strings.Contains(example, fence) {
		fence += "`"
	}
	text := fmt.Sprintf("Answer only in fenced GCF, like this with your values:\n\n%s\n%s%[1]s\n", fence, example)
	if lines := rules(example); len(lines) > 0 {
		text += "\n" + strings.Join(lines, "\n") + "\n"
	}
	return text, nil
}

// print returns the payload of the sample.
func (s *sample) print(given *config.Config) (string, error) {
	c := *config.Default
	c.Style, c.Selection, c.Narrow = given.Style, given.Selection, given.Narrow
	// Compact would fit the layout to the example's few rows, and a model is not asked to write references.
	c.Layout = config.Canonical
	if given.Layout.IsDense() {
		c.Layout, c.NoFlatten = config.Dense, true // models write objects inline unasked
	}
	// A column of the example may be constant by chance, and a model would keep that value.
	c.Spec35 = true
	c.Example, c.RootLines = true, true
	if len(s.writeOnly) > 0 {
		c.Selection.Without, c.Narrow = append(s.writeOnly, c.Selection.Without...), record.Narrowing(fit.Select)
	}
	return write(s.value, &c)
}

// unreadable says that the example of t does not decode. The decoder's line and advice are for whoever
// wrote the payload, which is not the caller.
func unreadable(t reflect.Type, err error) error {
	cause, _ := errors.AsType[*fault.Error](err) // every error of the runtime is one
	e := &fault.Error{Code: fault.UnsupportedType, Path: cause.Path, Problem: fmt.Sprintf("no example of %v can be read back into it: %s", t, cause.Problem), Err: err}
	if cause.Code == fault.MissingField {
		e.Remedy = "the options must select each member that is tagged required"
	} else if cause.Path != "" {
		e.Remedy = "generate with -describe if its type has named constants, or leave it out with gcf.Without"
	}
	return e
}
