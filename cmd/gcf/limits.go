package main

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// limits holds the -max flags. Zero leaves the library's default.
type limits struct{ input, output, line, depth, columns int }

func limitFlags(flags *flag.FlagSet) *limits {
	l := &limits{input: gcf.DefaultSizeLimit, output: gcf.DefaultSizeLimit}
	declare := func(name, usage string, to *int, most int) {
		flags.Func(name, usage, func(text string) (err error) {
			*to, err = parseLimit(text, most)
			return err
		})
	}
	declare("max-input-size", "limit a file to this `size`, such as 500000 or 1GiB", &l.input, gcf.InputSizeCeiling)
	declare("max-output-size", "limit a result to this `size`", &l.output, math.MaxInt)
	declare("max-line-length", "limit a line of GCF to this `size`", &l.line, math.MaxInt)
	declare("max-depth", "limit nesting to this `number` of levels", &l.depth, gcf.DepthCeiling)
	declare("max-columns", "limit a table to this `number` of columns", &l.columns, math.MaxInt)
	return l
}

// options leaves the size of the input to readFile, since the limit is on the user's file and not
// on the text that is made of it.
func (l *limits) options() []gcf.Option {
	return []gcf.Option{
		gcf.MaxInputSize(gcf.InputSizeCeiling),
		gcf.MaxOutputSize(l.output),
		gcf.MaxLineLength(l.line),
		gcf.MaxDepth(l.depth),
		gcf.MaxColumns(l.columns),
	}
}

var units = map[string]int{
	"": 1, "b": 1,
	"kb": 1e3, "mb": 1e6, "gb": 1e9,
	"k": 1 << 10, "m": 1 << 20, "g": 1 << 30,
	"kib": 1 << 10, "mib": 1 << 20, "gib": 1 << 30,
}

func parseLimit(text string, most int) (int, error) {
	suffix := strings.TrimLeft(text, "0123456789")
	n, err := strconv.Atoi(strings.TrimSuffix(text, suffix))
	unit, known := units[strings.ToLower(strings.TrimSpace(suffix))]
	switch {
	case !known || n < 1:
		return 0, errors.New("want a whole number above 0; a size may end in KiB, MiB or GiB")
	case err != nil || n > most/unit:
		return 0, errors.New("the most is " + strconv.Itoa(most))
	}
	return n * unit, nil
}

func tooLarge(what string, limit int, option string) error {
	return &gcf.Error{Code: gcf.CodeLimitExceeded, Problem: fmt.Sprintf("%s larger than %d bytes", what, limit), Option: option}
}
