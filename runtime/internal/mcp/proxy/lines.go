package proxy

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
)

// copyLines applies change to each message, whether it is alone on its line or in a batch.
func copyLines(to io.Writer, from io.Reader, change edit) error {
	lines := bufio.NewReader(from)
	for {
		line, err := lines.ReadBytes('\n')
		if sent := editLine(line, change); len(sent) > 0 {
			if _, err := to.Write(sent); err != nil {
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

func editLine(line []byte, change edit) []byte {
	message := bytes.TrimSpace(line)
	if !json.Valid(message) {
		return line
	}
	if message[0] == '[' {
		change = eachElement(change)
	}
	sent := change(message)
	if bytes.Equal(sent, message) {
		return line
	}
	if sent == nil {
		return nil
	}
	return bytes.Replace(line, message, sent, 1)
}
