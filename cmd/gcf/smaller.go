package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"strconv"
	"strings"

	"github.com/tiktoken-go/tokenizer/codec"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// reduction holds the flags that leave part of a value out. Its zero value leaves all in.
type reduction struct {
	fields, without []string
	dropEmpty       bool
	budget, offset  int
}

func (r *reduction) declare(flags *flag.FlagSet) {
	flags.Func("fields", "keep only these `paths`, such as total,items.user.login", paths(&r.fields))
	flags.Func("without", "leave out these `paths`, such as '**.*_url'", paths(&r.without))
	flags.BoolVar(&r.dropEmpty, "drop-empty", false, `leave out members that are null, "", [] or {}`)
	flags.Func("budget", "cut the payload to this many o200k_base `tokens`", atLeast(&r.budget, 1))
	flags.Func("offset", "start the largest list at this `row`, counted from 0", atLeast(&r.offset, 0))
}

func paths(to *[]string) func(string) error {
	return func(value string) error {
		for path := range strings.SplitSeq(value, ",") {
			path = strings.TrimSpace(path)
			if path == "" {
				return errors.New("want paths separated by commas, none of them empty")
			}
			*to = append(*to, path)
		}
		return nil
	}
}

func atLeast(to *int, least int) func(string) error {
	return func(value string) (err error) {
		*to, err = strconv.Atoi(value)
		if err != nil || *to < least {
			return fmt.Errorf("want a whole number, %d or more", least)
		}
		return nil
	}
}

// genericOnly reports whether a flag is given that means nothing for a graph.
func (r *reduction) genericOnly() bool {
	return r.fields != nil || r.without != nil || r.dropEmpty || r.offset != 0
}

func (r *reduction) options() []gcf.Option {
	opts := []gcf.Option{gcf.Fields(r.fields...), gcf.Without(r.without...), gcf.Offset(r.offset)}
	if r.dropEmpty {
		opts = append(opts, gcf.DropEmpty())
	}
	if r.budget > 0 {
		opts = append(opts, gcf.Budget(r.budget, counterFor(r.budget)))
	}
	return opts
}

// counterFor returns a count of o200k_base tokens that is exact for any text which could be within the budget.
func counterFor(budget int) func([]byte) int {
	const longestToken, usualToken = 128, 3 // in bytes
	tokenizer := codec.NewO200kBase()
	return func(text []byte) int {
		if len(text)/longestToken > budget {
			return len(text) / usualToken
		}
		n, err := tokenizer.Count(string(text))
		if err != nil {
			return len(text) // no token is shorter than a byte
		}
		return n
	}
}

// cutRemark says what a budget has left out of a valid payload, or returns "".
func cutRemark(payload []byte) string {
	// Lenient input may have text before its header.
	h, _ := gcf.Inspect(payload[max(bytes.Index(payload, []byte("GCF profile=")), 0):])
	if !h.Cut {
		return ""
	}
	remark := "it was cut to fit a budget"
	if h.Rows < h.Total {
		remark += fmt.Sprintf(", and has %d of %d rows from offset %d", h.Rows, h.Total, h.Offset)
	}
	if h.Shortened {
		remark += ", with some values shortened"
	}
	return remark
}
