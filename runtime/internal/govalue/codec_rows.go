package govalue

import (
	"cmp"
	"io"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/textio"
)

// DecodeRows reads the root array of a stream, or the member of its root with the given name. For
// each element it calls decode and, if that did not fail, deliver, until deliver reports false.
func DecodeRows(input io.Reader, name string, c *config.Config, decode func(*reader.Reader), deliver func() bool) *fault.Error {
	var feed textio.Feed
	if err := feed.Open(input, c); err != nil {
		return err
	}
	if err := CheckWhole(&feed.Text); err != nil {
		return err
	}
	if feed.Header.Profile == header.Graph {
		return feed.Locate(fault.New(fault.WrongPayload, "a graph has no table to read rows from; use gcf.Unmarshal"), 0)
	}
	r, n := reader.New(c), 0
	cut := feed.CutError(c) // taken while the header is still in the window
	var failed *fault.Error
	err := reader.Parser(r).Stream(&feed, c, name, func(index uint32) bool {
		reader.Seek(r, index)
		decode(r)
		failed = reader.Result(r)
		if failed == nil {
			n++
			more := deliver()
			if !more {
				cut = nil // the caller has left its loop
			}
			return more
		}
		fault.InElement(failed, n)
		if name != "" {
			fault.InField(failed, name)
		}
		return false
	})
	reader.Release(r)
	if c.Repairs != nil {
		textio.SortRepairs(*c.Repairs)
	}
	return cmp.Or(failed, err, cut)
}
