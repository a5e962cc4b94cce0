package gcf

import (
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/fit"
)

// Fields keeps only the members that the paths select, and the containers around them with all their
// elements. A path is member names joined by dots, from the root, and passes through arrays: items.user.login. In a name,
// * stands for any run of characters, and the name ** for any depth: **.*_url. A name may itself hold dots.
//
// Fields, [Without] and [DropEmpty] only ever narrow, so a member must pass every one that is given.
// A path that can match nothing is an error that lists the names at that place. Without paths, Fields
// does nothing. On a graph, whose fields are fixed, Fields and Without are errors.
func Fields(paths ...string) Option {
	paths = slices.Clone(paths)
	return func(c *config.Config) {
		if len(paths) > 0 {
			c.Selection.Fields, c.Narrow = append(slices.Clip(c.Selection.Fields), paths), record.Narrowing(fit.Select)
		}
	}
}

// Without leaves out the members that the paths select. They are written as for [Fields], but need
// not match anything.
func Without(paths ...string) Option {
	paths = slices.Clone(paths)
	return func(c *config.Config) {
		if len(paths) > 0 {
			c.Selection.Without, c.Narrow = slices.Concat(c.Selection.Without, paths), record.Narrowing(fit.Select)
		}
	}
}

// DropEmpty leaves out the members that are null, "", [] or {}, and the objects of which that leaves
// nothing. Zero and false stay, and so do the elements of an array.
func DropEmpty() Option {
	return func(c *config.Config) { c.Selection.DropEmpty, c.Narrow = true, record.Narrowing(fit.Select) }
}

// Budget keeps the whole payload within a number of tokens. A value that fits is unchanged. Of one that
// does not, it keeps the members around the largest list, and as many whole rows of that as fit. Other
// lists of its length lose the same rows. If not even one fits, or there is no list, it shortens the longest
// strings, arrays and objects.
//
// A cut payload is valid GCF with true counts. A comment tells a model what was left out and how to get
// the rest, and [Inspect] tells a program. To decode it is [ErrTruncated] without [AllowCut]. On a graph, Budget does what
// graph.Pack does, whose payload has no comment and decodes without an error.
//
// A budget of zero or less is an error.
//
// count is called a logarithmic number of times, with a whole payload that it must neither keep nor
// change. If it is nil, Budget uses an estimate that errs on the high side for o200k_base.
func Budget(tokens int, count func([]byte) int) Option {
	return func(c *config.Config) {
		c.Budget.Limited, c.Budget.Tokens, c.Budget.Count, c.Fit = true, tokens, count, record.Printing(fit.Payload)
	}
}

// Offset starts the list that [Budget] cuts at the given row, counted from 0. An offset beyond the end
// of the list is an error, and so is any on a graph.
func Offset(rows int) Option {
	return func(c *config.Config) {
		c.Budget.Offset = rows
		if rows != 0 {
			c.Fit = record.Printing(fit.Payload)
		}
	}
}
