package prompt

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// note says that a rule is about m, if it holds. A rule has %s for the names of its members.
func (m *member) note(holds bool, rule string) {
	if holds && !slices.Contains(m.rules, rule) {
		m.rules = append(m.rules, rule)
	}
}

const requiredRule = "Required: %s."

// mostNamed is the most optional or nullable members that a rule names.
const mostNamed = 8

// genericRules returns what the example does not show by itself.
func (s *sample) genericRules(example string) (rules []string) {
	var value any
	_ = read(example, &value) // it has been read already
	hasString := s.markShown(value, s.members[0])
	members := slices.DeleteFunc(s.members, func(m *member) bool { return !m.shown })
	add := func(needed bool, rule string) {
		if needed {
			rules = append(rules, rule)
		}
	}
	// A form needs its rule only if the example has its sign.
	hasList := strings.Contains(example, "]: ")
	add(hasList || strings.Contains(example, " ["), "[N] is the exact count; end an empty list at [0].")
	add(strings.Contains(example, "\n  "), "Indent as shown.")
	add(strings.Contains(example, "^"), "Number rows from @0; ^ values go below.")
	add(hasString && s.dense, `JSON-quote strings unless plain words: "a|b", "a,b", "[a]", "42", "true", ""; inside [] and {} also "a b".`)
	add(hasString && !s.dense && hasList, `JSON-quote strings unless plain words: "a|b", "a,b", "42", "true", "".`)
	add(hasString && !s.dense && !hasList, `JSON-quote strings unless plain words: "a|b", "42", "true", "".`)
	return slices.Concat(rules, memberRules(members), described(members))
}

// memberRules returns each rule of the members once, with the names of all that it is about.
func memberRules(members []*member) (rules []string) {
	named := map[string][]string{}
	for _, m := range members {
		// A struct may write itself as a scalar.
		if m.like != nil && m.like.shown && m.hasMembers {
			m.note(true, "The members of %s are those of "+nameOf(m.like.path)+".")
		}
		for _, rule := range m.rules {
			named[rule] = append(named[rule], m.nameAmong(members))
		}
	}
	anyMember := "any member"
	if named[requiredRule] != nil {
		anyMember += " that is not required"
	}
	for _, rule := range slices.Sorted(maps.Keys(named)) {
		list := strings.Join(named[rule], ", ")
		if len(named[rule]) > mostNamed && (strings.HasPrefix(rule, "Optional") || strings.HasPrefix(rule, "Nullable")) {
			list = anyMember
		}
		rules = append(rules, strings.Replace(rule, "%s", list, 1))
	}
	return rules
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

// nameAmong calls m by its own name, or by its path if another member has that name.
func (m *member) nameAmong(members []*member) string {
	if m.name == "" || slices.ContainsFunc(members, func(other *member) bool { return other != m && other.name == m.name }) {
		return nameOf(m.path)
	}
	return m.name
}
