// Package prompt writes the instruction with which a model writes a value of a Go type. It makes up a
// value that has every member, has the real writer print it, and adds the rules that this text calls for.
package prompt

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/codec"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/fit/narrow"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/plan"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
)

// For returns the instruction for t. Of the settings it heeds the layout and the selection.
func For(t reflect.Type, given *config.Config) (string, error) {
	root := t
	for range maxPointers {
		if root.Kind() == reflect.Pointer {
			root = root.Elem()
		}
	}
	form, failure := govalue.Root(root)
	if failure != nil {
		return "", fault.AsError(failure)
	}
	// A type may be met before the one that describes it, so the first sample only collects descriptions.
	known := new(descriptions)
	newSample(root, known, style{abridged: true})
	s := newSample(root, known, style{})
	if s.values > mostValues {
		s = newSample(root, known, style{abridged: true})
	}
	example, err := s.print(form, given)
	if err != nil {
		s = newSample(root, known, style{abridged: true, careful: true})
		example, err = s.print(form, given)
	}
	if err != nil {
		return "", err
	}
	rules := genericRules
	if form.ToGraph != nil {
		rules = graphRules
	}
	lines := rules(string(example), s.members)
	// A closing fence is what tells a whole reply from one that was cut at the end of a line.
	fence := "```"
	for strings.Contains(string(example), fence) {
		fence += "`"
	}
	var text strings.Builder
	fmt.Fprintf(&text, "Answer only in fenced GCF, like this with your values:\n\n%s\n%s%[1]s\n", fence, example)
	if len(lines) > 0 {
		text.WriteString("\n" + strings.Join(lines, "\n") + "\n")
	}
	return text.String(), nil
}

// print returns the payload of the sample, which it has read back.
func (s *sample) print(root codec.Untyped, given *config.Config) ([]byte, error) {
	c := *config.Default
	c.Options, c.Selection, c.Narrow = given.Options, given.Selection, given.Narrow
	// Compact would fit the layout to the example's few rows, and a model is not asked to write references.
	c.Layout = plan.Canonical
	if given.Layout.IsDense() {
		c.Layout, c.NoFlatten = plan.Dense, true // models write objects inline unasked
	}
	// A column of the example may be constant by chance, and a model would keep that value.
	c.Spec35 = true
	c.Example, c.RootLines = true, true
	if len(s.unreadable) > 0 {
		c.Selection.Without, c.Narrow = append(s.unreadable, c.Selection.Without...), narrow.Select
	}
	if root.ToGraph != nil && !s.link(root) {
		return nil, &Unreadable{root.Type, errors.New("its symbols cannot be filled in")}
	}
	var example []byte
	err := safely(func() (err error) {
		example, err = govalue.Append(nil, s.value.Interface(), &c)
		return err
	})
	if err != nil {
		return nil, err
	}
	err = safely(func() error {
		return govalue.Unmarshal(example, reflect.New(root.Type).Interface(), config.Default, nil)
	})
	if err != nil {
		return nil, &Unreadable{root.Type, err}
	}
	return example, nil
}

// Unreadable says that the example of a type was written, but does not decode.
type Unreadable struct {
	Type reflect.Type
	Err  error
}

func (u *Unreadable) Error() string {
	return fmt.Sprintf("no example of %v can be read back into it", u.Type)
}

// maxPointers bounds the search for a graph behind pointers, which may form a cycle.
const maxPointers = 8
