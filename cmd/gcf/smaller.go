package main

import (
	"errors"
	"flag"
	"fmt"
	"strconv"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// reduction holds the flags that leave part of a value out. Its zero value leaves all in.
type reduction struct {
	fields, without []string
	dropEmpty       bool
	budget, offset  int
}

func (r *reduction) declare(flags *flag.FlagSet) {
	flags.Func("fields", "keep only these `paths`, such as total,items.user.login", commaSeparated(&r.fields))
	flags.Func("without", "leave out these `paths`, such as '**.*_url'", commaSeparated(&r.without))
	flags.BoolVar(&r.dropEmpty, "drop-empty", false, `leave out members that are null, "", [] or {}`)
	flags.Func("budget", "cut the payload to this many o200k_base `tokens`", atLeast(&r.budget, 1))
}

func commaSeparated(to *[]string) func(string) error {
	return func(value string) error {
		for path := range strings.SplitSeq(value, ",") {
			path = strings.TrimSpace(path)
			if path == "" {
				return errors.New("want names separated by commas, none of them empty")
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
	return []gcf.Option{
		gcf.Fields(r.fields...), gcf.Without(r.without...), when(r.dropEmpty, gcf.DropEmpty()),
		gcf.Offset(r.offset), when(r.budget > 0, gcf.Budget(r.budget, counterFor(r.budget))),
	}
}
