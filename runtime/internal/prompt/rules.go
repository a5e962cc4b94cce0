package prompt

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// genericRules returns what the example does not show by itself.
func genericRules(example string, all []*member) (rules []string) {
	var value any
	_ = govalue.Unmarshal([]byte(example), &value, config.Default, nil) // it has been read already
	// A selection or a marshaler may have left some out.
	members := slices.DeleteFunc(slices.Clone(all), func(m *member) bool { return !has(value, m.path) })
	if strings.Contains(example, " [") || strings.Contains(example, "]: ") {
		rules = append(rules, "[N] is the exact count; end an empty list at [0].")
	}
	// A layout needs its rule only if the example has its sign.
	if strings.Contains(example, "\n  ") {
		rules = append(rules, "Indent as shown.")
	}
	if strings.Contains(example, "^") {
		rules = append(rules, "Number rows from @0; ^ values go below.")
	}
	dense := strings.HasPrefix(example, header.DenseLine)
	if hasString(value) && dense {
		rules = append(rules, `JSON-quote strings unless plain words: "a|b", "a,b", "[a]", "42", "true", ""; inside [] and {} also "a b".`)
	} else if hasString(value) {
		separators := `"a|b"`
		if strings.Contains(example, "]: ") {
			separators += `, "a,b"`
		}
		rules = append(rules, `JSON-quote strings unless plain words: `+separators+`, "42", "true", "".`)
	}
	isRequired := func(m *member) bool { return m.required }
	// add makes a rule for some members, whose names stand for %s. Of too many, it says what they are.
	add := func(rule, many string, is func(*member) bool) {
		names := namesOf(members, is)
		if many != "" && len(names) > mostNamed {
			names = []string{many}
			if slices.ContainsFunc(members, isRequired) {
				names[0] += " that is not required"
			}
		}
		if len(names) > 0 {
			rules = append(rules, strings.Replace(rule, "%s", strings.Join(names, ", "), 1))
		}
	}
	add("Choose the names in %s; quote any that is no identifier.", "", func(m *member) bool { return m.isMap })
	add("The names in %s are of the kind shown.", "", func(m *member) bool { return m.isMap && m.typedKeys })
	add("As columns, the names in %s have ~ where a row lacks one.", "", func(m *member) bool { return m.isMap && m.ofRows && !dense })
	add("Nullable (-): %s.", "any member", func(m *member) bool { return m.nullable })
	add("Optional (omit): %s.", "any member", func(m *member) bool { return m.optional && !m.ofRows })
	add("Optional (~ in a cell, else omit): %s.", "any member", func(m *member) bool { return m.optional && m.ofRows })
	add("Required: %s.", "", isRequired)
	add("Any value may stand for %s, in GCF and never in JSON.", "", func(m *member) bool { return m.dynamic && !dense })
	add("Any value may stand for %s, such as {a=1 b=[x,y]}.", "", func(m *member) bool { return m.dynamic && dense })
	add("Write %s in base64.", "", func(m *member) bool { return m.binary })
	add("Write %s in nanoseconds.", "", func(m *member) bool { return m.duration })
	// A struct may write itself as a scalar.
	isLike := func(m *member) bool { return m.like != nil && has(value, join(m.path, "*")) }
	var origins []string
	for _, m := range members {
		if m.length > 0 {
			list := nameOf(m.path)
			if m.inner {
				list = "Each list in " + list
			}
			rules = append(rules, fmt.Sprintf("%s has exactly %d items.", list, m.length))
		}
		if isLike(m) && !slices.Contains(origins, *m.like) {
			origins = append(origins, *m.like)
			add("The members of %s are those of "+nameOf(*m.like)+".", "", func(other *member) bool { return isLike(other) && *other.like == *m.like })
		}
	}
	return append(rules, described(members)...)
}

// mostNamed is the most optional or nullable members that a rule names.
const mostNamed = 8

func nameOf(path string) string { return cmp.Or(path, "the top level") }

// namesOf calls each member by its own name, or by its path if another has that name.
func namesOf(members []*member, is func(*member) bool) (names []string) {
	for _, m := range members {
		if !is(m) {
			continue
		}
		name := m.name
		if name == "" || slices.ContainsFunc(members, func(other *member) bool { return other != m && other.name == m.name }) {
			name = nameOf(m.path)
		}
		names = append(names, name)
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
				text = strings.TrimSpace(sentence(text) + " " + what + strings.Join(all, ", ") + ".")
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

// sentence ends a comment, so that another sentence can follow it.
func sentence(comment string) string {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(comment, `"')`))
	if comment == "" || strings.ContainsRune(".!?。", last) {
		return comment
	}
	return strings.TrimRight(comment, ":;,") + "."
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
