package textio

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// readHeader parses the first line into Header and sets Body.
func (t *Text) readHeader() (err *fault.Error) {
	switch {
	case strings.HasPrefix(t.Padded, header.GenericLine):
		t.Header.Profile, t.Body = header.Generic, len(header.GenericLine)
		return nil
	case strings.HasPrefix(t.Padded, header.DenseLine):
		t.Header.Profile, t.Body = header.Dense, len(header.DenseLine)
		return nil
	}
	t.Body = strings.IndexByte(t.Padded, '\n') + 1
	line := t.Padded[:t.Body-1]
	t.Header, err = header.Parse(line)
	if err == nil {
		return nil
	}
	if t.Unterminated && t.Body == t.End && strings.HasPrefix(line+" ", header.Prefix[:min(len(line), len(header.Magic)+1)]) {
		fault.AsTruncated(err)
	}
	return t.shift(err)
}

// CutError returns the error for a payload that a budget has cut, unless c allows that. Open returns it
// under RequireComplete. Otherwise a reader of the generic profile does, after it has decoded what is there.
func (t *Text) CutError(c *config.Config) *fault.Error {
	if cut, isCut := t.Header.Cut(); isCut && !c.AllowCut {
		return t.Locate(cut.Refusal(), 0)
	}
	return nil
}
