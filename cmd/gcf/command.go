package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
)

type command struct {
	name     string
	summary  string
	details  string
	examples []string
	operands operands
	// setup declares the command's flags. Its result runs once they are parsed.
	setup func(*flag.FlagSet) action
}

// operands is what a command takes after its flags, as its usage line shows it.
type operands string

const (
	oneFile  operands = "[file]"
	anyFiles operands = "[file ...]"
	program  operands = "-- command [args]"
)

// An action is given at least one file, or a command line that may be empty.
type action func(files []string) error

// usageError is a mistake on the command line.
type usageError struct{ error }

// errReported fails a command that has printed its own messages.
var errReported = errors.New("failed")

// statusError ends a command silently, with the exit status of the program that it ran.
type statusError int

func (s statusError) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func (c command) run(args []string) int {
	flags := flag.NewFlagSet(c.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	act := c.setup(flags)
	files, err := c.parse(flags, args)
	if errors.Is(err, flag.ErrHelp) {
		fmt.Print(c.help(flags))
		return 0
	}
	if err != nil {
		err = usageError{err}
	} else {
		err = act(files)
	}
	if err == nil {
		return 0
	}
	if status, ok := errors.AsType[statusError](err); ok {
		return int(status)
	}
	if _, ok := errors.AsType[usageError](err); ok {
		fmt.Fprintf(os.Stderr, "gcf: %v\n%s\"gcf help %s\" lists the flags.\n", err, c.usage(), c.name)
		return exitUsage
	}
	if !errors.Is(err, errReported) {
		fmt.Fprintln(os.Stderr, "gcf:", err)
	}
	return exitFailure
}

// parse returns the file names, among which flags may stand anywhere before a "--".
func (c command) parse(flags *flag.FlagSet, args []string) (files []string, _ error) {
	if c.operands == program {
		err := flags.Parse(args)
		return flags.Args(), err
	}
	for len(args) > 0 {
		if err := flags.Parse(args); err != nil {
			return nil, err
		}
		rest := flags.Args()
		if parsed := len(args) - len(rest); len(rest) == 0 || parsed > 0 && args[parsed-1] == "--" {
			files = append(files, rest...)
			break
		}
		files, args = append(files, rest[0]), rest[1:]
	}
	switch {
	case len(files) == 0:
		return []string{standardStream}, nil
	case len(files) > 1 && c.operands == oneFile:
		return nil, fmt.Errorf("unexpected argument %q; %s reads one file, and -o names the one to write", files[1], c.name)
	}
	return files, nil
}

func (c command) usage() string { return fmt.Sprintf("usage: gcf %s [flags] %s\n", c.name, c.operands) }

func (c command) help(flags *flag.FlagSet) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s\n%s\n\nExamples:\n  %s\n\nFlags:\n", c.usage(), c.details, strings.Join(c.examples, "\n  "))
	flags.SetOutput(&b)
	flags.PrintDefaults()
	return b.String()
}

// eachFile calls do for every file, and reports those that fail without stopping at them.
func eachFile(files []string, do func(file string) error) (err error) {
	for _, file := range files {
		if failure := do(file); failure != nil {
			err = report(file, failure)
		}
	}
	return err
}

// when returns the option of a flag that is set, and otherwise nil, which the library passes over.
func when[Option any](set bool, option Option) (none Option) {
	if set {
		return option
	}
	return none
}
