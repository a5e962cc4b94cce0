package prompt

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue/walker"
)

// A layout needs its rule only if the example has it. Its values are ours, and hold none of these signs.
var layoutRules = []struct{ sign, rule string }{
	{"]", `[N] is the exact count; an empty list has [0].`},
	{"\n  ", `Indent nested members as shown.`},
	{">", `"a>b" is the member b of a.`},
	{"^", `The value of a ^ cell follows its row. Number those rows by position, from @0.`},
}

// genericRules returns what the example does not show by itself.
func genericRules(example string, all []*member) (rules []string) {
	var value any
	_ = walker.Unmarshal([]byte(example), &value, config.Default, nil) // it has been read already
	// A selection or a marshaler may have left some out.
	members := slices.DeleteFunc(slices.Clone(all), func(m *member) bool { return !has(value, m.path) })
	for _, layout := range layoutRules {
		if strings.Contains(example, layout.sign) {
			rules = append(rules, layout.rule)
		}
	}
	if hasString(value) {
		rules = append(rules, `Unless a string is plain words, quote it as in JSON: "a|b", "42", "true", "", "x\ny".`)
	}
	add := func(is func(*member) bool, rule func(names string) string) {
		if names := namesOf(members, is); names != "" {
			rules = append(rules, rule(names))
		}
	}
	add(func(m *member) bool { return m.isMap }, func(names string) string {
		return "Choose the names in " + names + "; quote any that is no identifier."
	})
	add(func(m *member) bool { return m.nullable || m.dynamic }, func(string) string { return "Write - for null." })
	add(func(m *member) bool { return m.optional }, func(names string) string {
		if strings.Count(names, ", ") >= mostNamed {
			names = "a member that you have no value for"
		}
		if strings.Contains(example, "]{") {
			return "To leave out " + names + ", omit its line, or write ~ in its cell."
		}
		return "To leave out " + names + ", omit its line."
	})
	add(func(m *member) bool { return m.required }, func(names string) string { return "Always give " + names + "." })
	add(func(m *member) bool { return m.dynamic }, func(names string) string { return "Any value may stand for " + names + "." })
	add(func(m *member) bool { return m.binary }, func(names string) string { return "Write " + names + " in base64." })
	// A struct may write itself as a scalar.
	isLike := func(m *member) bool { return m.like != nil && has(value, join(m.path, "*")) }
	var origins []string
	for _, m := range members {
		if isLike(m) && !slices.Contains(origins, *m.like) {
			origins = append(origins, *m.like)
			add(func(other *member) bool { return isLike(other) && *other.like == *m.like }, func(names string) string {
				return "The members of " + names + " are those of " + nameOf(*m.like) + "."
			})
		}
	}
	return append(rules, described(members)...)
}

// mostNamed is the most optional members that a rule names.
const mostNamed = 8

func nameOf(path string) string { return cmp.Or(path, "the top level") }

func namesOf(members []*member, is func(*member) bool) string {
	var names []string
	for _, m := range members {
		if is(m) {
			names = append(names, nameOf(m.path))
		}
	}
	return strings.Join(names, ", ")
}

// described returns a line for each field that has a comment or named constants.
func described(members []*member) (lines []string) {
	said := map[string]bool{}
	for _, m := range members {
		text := m.comment
		if len(m.choices) > 0 {
			text = strings.TrimSpace(text + " Known values: " + strings.Join(m.choices, ", ") + ".")
		}
		if text != "" && !said[m.key+text] {
			said[m.key+text] = true
			lines = append(lines, cmp.Or(string(m.role), nameOf(m.path))+": "+text)
		}
	}
	return lines
}

// has reports whether a decoded value has something at a path. A name may hold dots.
func has(value any, path string) bool {
	if path == "" {
		return true
	}
	switch v := value.(type) {
	case []any:
		return slices.ContainsFunc(v, func(element any) bool { return has(element, path) })
	case map[string]any:
		for name, inner := range v {
			if strings.HasPrefix(path, "*") {
				name = "*"
			}
			if rest, ok := strings.CutPrefix(path+".", name+"."); ok && has(inner, strings.TrimSuffix(rest, ".")) {
				return true
			}
		}
	}
	return false
}

func hasString(value any) bool {
	switch v := value.(type) {
	case []any:
		return slices.ContainsFunc(v, hasString)
	case map[string]any:
		return slices.ContainsFunc(slices.Collect(maps.Values(v)), hasString)
	}
	_, is := value.(string)
	return is
}
