package mcpwire

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
)

// An edit returns what is sent for a JSON value: the same text if it has nothing to change.
type edit func(value string) string

// copyLines applies change to each message, whether it is alone on its line or in a batch. A message
// that is alone, and for which change returns "", is not passed on.
func copyLines(to io.Writer, from io.Reader, change func(message string, inBatch bool) string) error {
	lines := bufio.NewReader(from)
	for {
		line, err := lines.ReadString('\n')
		if sent := editLine(line, change); sent != "" {
			if _, err := io.WriteString(to, sent); err != nil {
				return err
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}

func editLine(line string, change func(message string, inBatch bool) string) string {
	message := strings.TrimSpace(line)
	if !json.Valid([]byte(message)) {
		return line
	}
	var sent string
	if message[0] == '[' {
		sent = editElements(message, func(one string) string { return change(one, true) })
	} else if sent = change(message, false); sent == "" {
		return ""
	}
	return strings.Replace(line, message, sent, 1)
}

// editMember applies change to one member of an object, if it has that.
func editMember(object, name string, change edit) string {
	members := Split(object)
	if own := members.Get(name); own != "" {
		if sent := change(own); sent != own {
			return members.With(name, sent).Object()
		}
	}
	return object
}

// editElements applies change to each element of an array, and drops one for which that returns "".
func editElements(array string, change edit) string {
	own := Split(array)
	var sent Members
	for _, element := range own {
		if element.Value = change(element.Value); element.Value != "" {
			sent = append(sent, element)
		}
	}
	if array[0] != '[' || slices.Equal(sent, own) {
		return array
	}
	return sent.Array()
}
