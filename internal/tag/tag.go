// Package tag gives the meaning of a field's gcf and json tags. The generator
// and the reflection walker both use it, so they cannot disagree.
package tag

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// Tag is what a field's two tags say together.
type Tag struct {
	Name      string // empty if neither tag names the field
	Skip      bool   // the field is hidden, and the rest of Tag is zero
	OmitEmpty bool
	OmitZero  bool
	String    bool // the caller knows the field's type, and so whether this applies
	Key       bool
	Required  bool // a payload must have the member, so OmitEmpty and OmitZero are false
	Role      Role
	HasGCF    bool // the options came from a gcf tag
	// These come only from a json tag, and never in the Classic dialect.
	Embed     bool // it asks for the members of the field in its place
	Format    bool // it has a format option
	ExactCase bool // a name in another case does not mean this field
}

// Parse reads tags in the Classic dialect, for which all generated code is written.
func Parse(gcf, json string) (Tag, error) { return Classic.Parse(gcf, json) }

// Parse combines the values of a field's gcf and json tags. A tag that is
// missing is the empty string.
//
// Only the gcf tag can be at fault, since encoding/json ignores what it does
// not understand. With an error, the Tag still holds all that was understood.
func (d Dialect) Parse(gcf, json string) (Tag, error) {
	name, options, _ := strings.Cut(gcf, ",")
	if gcf == "-" || name == "" && json == "-" {
		return Tag{Skip: true}, nil
	}
	fallback := d.parseJSON(json)
	if gcf == "" {
		return fallback, nil
	}

	t := Tag{Name: fallback.Name, HasGCF: true}
	var err error
	if !utf8.ValidString(name) {
		err = errors.New("the name in the gcf tag is not valid UTF-8; correct it")
	} else if name != "" {
		t.Name = name
	}
	for option := range strings.SplitSeq(options, ",") {
		err = cmp.Or(err, t.setGCF(option))
	}
	if t.Required {
		t.OmitEmpty, t.OmitZero = false, false // what is written must read back
	}
	return t, err
}

// shared returns the field for an option that both tags have, or nil for any other.
func (t *Tag) shared(option string) *bool {
	return map[string]*bool{"omitempty": &t.OmitEmpty, "omitzero": &t.OmitZero, "string": &t.String}[option]
}

func (t *Tag) setGCF(option string) error {
	switch flag, role := t.shared(option), Role(option); {
	case option == "":
	case flag != nil:
		*flag = true
	case option == "key":
		t.Key = true
	case option == "required":
		t.Required = true
	case role.Owner() == NoOwner:
		return fmt.Errorf("unknown option %q in the gcf tag; use omitempty, omitzero, string, required, key or a graph role", option)
	case t.Role != "" && t.Role != role:
		return fmt.Errorf("the gcf tag has two roles, %s and %s; keep one", t.Role, role)
	default:
		t.Role = role
	}
	return nil
}
