package prompt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// traits are what the rules say of a member.
type traits uint

const (
	optional traits = 1 << iota
	required
	nullable
	isMap
	typedKeys // not every name is a key of that map
	binary
	dynamic
	duration
	inRows // it is inside a list, where it may be a column
	dense  // the example is
)

// memberRules name, in place of %s, the members that have some traits and lack others.
var memberRules = []struct {
	has, lacks traits
	text       string
}{
	{isMap, 0, "Choose the names in %s; quote any that is no identifier."},
	{isMap | typedKeys, 0, "The names in %s are of the kind shown."},
	{isMap | inRows, dense, "As columns, the names in %s have ~ where a row lacks one."},
	{nullable, 0, "Nullable (-): %s."},
	{optional, inRows, "Optional (omit): %s."},
	{optional | inRows, 0, "Optional (~ in a cell, else omit): %s."},
	{required, 0, "Required: %s."},
	{dynamic, dense, "Any value may stand for %s, in GCF and never in JSON."},
	{dynamic | dense, 0, "Any value may stand for %s, such as {a=1 b=[x,y]}."},
	{binary, 0, "Write %s in base64."},
	{duration, 0, "Write %s in nanoseconds."},
}

// mostNamed is the most optional or nullable members that a rule names.
const mostNamed = 8

// genericRules returns what the example does not show by itself.
func (s *sample) genericRules(example string) (rules []string) {
	var value any
	_ = govalue.Unmarshal([]byte(example), &value, config.Default, nil) // it has been read already
	hasString := s.markShown(value, s.members[0])
	members := slices.DeleteFunc(s.members, func(m *member) bool { return !m.shown })
	add := func(needed bool, rule string) {
		if needed {
			rules = append(rules, rule)
		}
	}
	// A form needs its rule only if the example has its sign.
	isDense, hasList := strings.HasPrefix(example, header.DenseLine), strings.Contains(example, "]: ")
	add(hasList || strings.Contains(example, " ["), "[N] is the exact count; end an empty list at [0].")
	add(strings.Contains(example, "\n  "), "Indent as shown.")
	add(strings.Contains(example, "^"), "Number rows from @0; ^ values go below.")
	add(hasString && isDense, `JSON-quote strings unless plain words: "a|b", "a,b", "[a]", "42", "true", ""; inside [] and {} also "a b".`)
	add(hasString && !isDense && hasList, `JSON-quote strings unless plain words: "a|b", "a,b", "42", "true", "".`)
	add(hasString && !isDense && !hasList, `JSON-quote strings unless plain words: "a|b", "42", "true", "".`)
	anyMember := "any member"
	for _, m := range members {
		m.set(dense, isDense)
		if m.traits&required != 0 {
			anyMember = "any member that is not required"
		}
	}
	for _, rule := range memberRules {
		names := namesOf(members, func(m *member) bool { return m.traits&(rule.has|rule.lacks) == rule.has })
		if len(names) > mostNamed && rule.has&(optional|nullable) != 0 {
			names = []string{anyMember}
		}
		add(len(names) > 0, fmt.Sprintf(rule.text, strings.Join(names, ", ")))
	}
	for _, m := range members {
		add(m.length > 0 && !m.ofItems, fmt.Sprintf("%s has exactly %d items.", nameOf(m.path), m.length))
		add(m.length > 0 && m.ofItems, fmt.Sprintf("Each list in %s has exactly %d items.", nameOf(m.path), m.length))
		// A struct may write itself as a scalar.
		copies := namesOf(members, func(other *member) bool { return other.like == m && other.hasMembers })
		add(len(copies) > 0, fmt.Sprintf("The members of %s are those of %s.", strings.Join(copies, ", "), nameOf(m.path)))
	}
	return append(rules, described(members)...)
}

// markShown notes which members the decoded example has, since a selection or a marshaler may have left some
// out. It reports whether the value holds a string.
func (s *sample) markShown(value any, m *member) (hasString bool) {
	m.shown = true
	switch v := value.(type) {
	case string:
		return true
	case []any:
		for _, element := range v {
			hasString = s.markShown(element, m) || hasString
		}
	case map[string]any:
		for name, inner := range v {
			m.hasMembers = true
			// A name that the type lacks comes from a marshaler or an interface.
			next := cmp.Or(s.byPath[join(m.path, name)], s.byPath[join(m.path, "*")], &member{path: join(m.path, name)})
			hasString = s.markShown(inner, next) || hasString
		}
	}
	return hasString
}

func nameOf(path string) string { return cmp.Or(path, "the top level") }

// namesOf calls each member that passes a test by its own name, or by its path if another has that name.
func namesOf(members []*member, is func(*member) bool) (names []string) {
	for _, m := range members {
		switch {
		case !is(m):
		case m.name == "" || slices.ContainsFunc(members, func(other *member) bool { return other != m && other.name == m.name }):
			names = append(names, nameOf(m.path))
		default:
			names = append(names, m.name)
		}
	}
	return names
}
