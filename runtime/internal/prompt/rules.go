package prompt

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue/walker"
)

// A layout needs its rule only if the example has it. Its values are ours, and hold none of these signs.
var layoutRules = []struct{ sign, rule string }{
	{"]", `[N] is the exact count. An empty list is "## name [0]".`},
	{"\n  ", `Indent as shown.`},
	{">", `"a>b" is the member b of a.`},
	{"^", `A ^ cell's value follows its row; if empty, ".name [0]". Number rows from @0.`},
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
		rules = append(rules, `Quote as in JSON any string but plain words: "a|b", "a,b", "42", "true", "".`)
	}
	// add makes a rule for some members, whose names stand for %s. Of too many, it says what they are.
	add := func(rule, many string, is func(*member) bool) {
		names := namesOf(members, is)
		if many != "" && len(names) > mostNamed {
			names = []string{many}
		}
		if len(names) > 0 {
			rules = append(rules, strings.Replace(rule, "%s", strings.Join(names, ", "), 1))
		}
	}
	add("Choose the names in %s; quote any that is no identifier.", "", func(m *member) bool { return m.isMap })
	add("Write - for null in %s.", "any member", func(m *member) bool { return m.nullable })
	columns := columnsOf(example)
	inCell := func(m *member) bool { return m.inRow && columns[m.name] }
	add("To leave out %s, omit it.", "a member", func(m *member) bool { return m.optional && !inCell(m) })
	add("To leave out %s, write ~ in each of its cells.", "a column", func(m *member) bool { return m.optional && inCell(m) })
	add("Always give %s.", "", func(m *member) bool { return m.required })
	add("Any value may stand for %s, in GCF and never in JSON.", "", func(m *member) bool { return m.dynamic })
	add("Write %s in base64.", "", func(m *member) bool { return m.binary })
	add("Write %s in nanoseconds.", "", func(m *member) bool { return m.duration })
	// A struct may write itself as a scalar.
	isLike := func(m *member) bool { return m.like != nil && has(value, join(m.path, "*")) }
	var origins []string
	for _, m := range members {
		if m.length > 0 {
			rules = append(rules, fmt.Sprintf("%s has exactly %d items.", nameOf(m.path), m.length))
		}
		if isLike(m) && !slices.Contains(origins, *m.like) {
			origins = append(origins, *m.like)
			add("The members of %s are those of "+nameOf(*m.like)+".", "", func(other *member) bool { return isLike(other) && *other.like == *m.like })
		}
	}
	return append(rules, described(members)...)
}

// columnsOf returns the names in the headers of the example's tables, with each step of a path.
func columnsOf(example string) map[string]bool {
	columns := map[string]bool{}
	for line := range strings.Lines(example) {
		_, header, _ := strings.Cut(line, "]{")
		for name := range strings.FieldsFuncSeq(header, func(r rune) bool { return strings.ContainsRune(",>\"}\n", r) }) {
			columns[name] = true
		}
	}
	return columns
}

// mostNamed is the most optional or nullable members that a rule names.
const mostNamed = 8

func nameOf(path string) string { return cmp.Or(path, "the top level") }

func namesOf(members []*member, is func(*member) bool) (names []string) {
	for _, m := range members {
		if is(m) {
			names = append(names, nameOf(m.path))
		}
	}
	return names
}

// described returns a line for each field that has a comment or named constants.
func described(members []*member) (lines []string) {
	said := map[string]bool{}
	for _, m := range members {
		text := m.comment
		list := func(what string, all []string) {
			if len(all) > 0 {
				text = strings.TrimSpace(text + " " + what + strings.Join(all, ", ") + ".")
			}
		}
		list("Known names: ", m.names)
		if m.flags {
			list("A sum of any of ", m.choices)
		} else {
			list("Known values: ", m.choices)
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
