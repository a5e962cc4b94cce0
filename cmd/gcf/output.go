package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/gcfgen/gcfgen/internal/atomicfile"
)

// output is where a result goes.
type output struct{ name string }

var stdout = &output{standardStream}

func outputFlag(flags *flag.FlagSet) *output {
	o := &output{standardStream}
	flags.Func("o", "write to this `file`, which is replaced only by a whole result", func(name string) error {
		o.name = name
		if name == "" {
			return errors.New("want a file name")
		}
		return nil
	})
	return o
}

// convert writes what do makes of a file. If that is a result and an error, the error is reported too.
func (o *output) convert(input string, do func(file string) ([]byte, error)) error {
	from, _ := os.Stat(input)
	if input == standardStream {
		from, _ = os.Stdin.Stat()
	}
	// The input's layout, prose or truncated end would be lost.
	if to, err := os.Stat(o.name); err == nil && o.name != standardStream && to.Mode().IsRegular() && os.SameFile(from, to) {
		return usageError{fmt.Errorf("%s is both the input and the output; give -o another file", o.name)}
	}
	result, err := do(input)
	if err != nil {
		err = report(input, err)
	}
	if len(result) == 0 {
		return err
	}
	return cmp.Or(o.write(result), err)
}

func (o *output) write(data []byte) (err error) {
	name := o.name
	if name == standardStream {
		name = "standard output"
		_, err = os.Stdout.Write(data)
	} else {
		err = writeFile(name, data)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", name, withoutPath(err))
	}
	return nil
}

func writeFile(name string, data []byte) error {
	old, err := os.Stat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return replace(name, data)
	}
	if err != nil {
		return err
	}
	// /dev/stdout may lead to a log that the shell has open, and goes on writing to.
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && os.SameFile(old, info) {
			_, err = stream.Write(data)
			return err
		}
	}
	// Opening also refuses a write-protected file, which a rename would not.
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	if !old.Mode().IsRegular() || isDescriptor(name) {
		_, err = f.Write(data)
		return cmp.Or(err, f.Close())
	}
	if err := f.Close(); err != nil {
		return err
	}
	return replace(name, data)
}

// isDescriptor reports whether name stands for a file that the caller has open.
func isDescriptor(name string) bool {
	dir := filepath.Dir(name)
	return dir == "/dev/fd" || dir == "/proc/self/fd"
}

// followLinks returns the file that name leads to, which need not exist. The caller's Stat has
// ruled out a loop. The path is not cleaned, since ".." after a link is not its lexical parent.
func followLinks(name string) string {
	for {
		target, err := os.Readlink(name)
		if err != nil {
			return name
		}
		if dir, _ := filepath.Split(name); !filepath.IsAbs(target) {
			target = dir + target
		}
		name = target
	}
}

// replace makes an interrupt wait until the temporary file is gone.
func replace(name string, data []byte) error {
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return atomicfile.Write(interrupted, followLinks(name), ".gcf-", data)
}
