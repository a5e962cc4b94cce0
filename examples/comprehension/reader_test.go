package main

import (
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

const quotedText = `"(?:[^"\\]|\\.)*"`

var stepText = regexp.MustCompile(`(?:go to|, then) (?:(` + quotedText + `)|the (\w+) item|the item whose (` + quotedText +
	`)(?: has a (` + quotedText + `) that)? is (` + quotedText + `|-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?))`)

// readFile stands in for a model. It knows only the prompt, and follows the words of the question
// through the payload. "no-references" does not expand references, and "wrong" gets the end wrong.
func readFile(stdin io.Reader, behaviour string) string {
	prompt, err := io.ReadAll(stdin)
	if err != nil {
		return err.Error()
	}
	parts := strings.Split(string(prompt), "\n\n")
	payload, text := []byte(parts[1]+"\n"), parts[2]
	if behaviour == "no-references" {
		payload = []byte(strings.Replace(string(payload), " refs=$\n", "\n", 1))
	}
	if strings.HasPrefix(parts[1], "GCF ") {
		payload, err = gcf.ToJSON(payload)
		if err != nil {
			return err.Error()
		}
	}
	value, err := decodeJSON(payload)
	if err != nil {
		return err.Error()
	}
	for _, step := range stepText.FindAllStringSubmatch(text, -1) {
		found := follow(value, step[1], step[2], step[3], step[4], step[5])
		if len(found) != 1 {
			return fmt.Sprintf("ANSWER: found-%d-places", len(found))
		}
		value = found[0]
	}
	if list, ok := value.([]any); ok && strings.Contains(text, "Give the number of its items.\n") {
		value = len(list)
	}
	if value == nil {
		value = "null"
	}
	if behaviour == "wrong" {
		value = fmt.Sprint(value, "7")
	}
	return fmt.Sprintf("I followed the path.\n\n**ANSWER:** %v", value)
}

// follow returns every place that one step could mean.
func follow(value any, member, place, idName, innerName, id string) (found []any) {
	members, _ := value.(map[string]any)
	if v, ok := members[unquote(member)]; ok && member != "" {
		return []any{v}
	}
	list, _ := value.([]any)
	for i, item := range list {
		if n, ok := map[string]int{"first": 0, "second": 1, "third": 2, "last": len(list) - 1}[place]; ok && n == i {
			found = append(found, item)
		}
		ids := follow(item, idName, "", "", "", "")
		if len(ids) == 1 && innerName != "" {
			ids = follow(ids[0], innerName, "", "", "", "")
		}
		if len(ids) == 1 && fmt.Sprint(ids[0]) == unquote(id) {
			found = append(found, item)
		}
	}
	return found
}

func unquote(s string) string {
	if text, err := strconv.Unquote(s); err == nil {
		return text
	}
	return s
}
