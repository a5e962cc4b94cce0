package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
)

// output is where a result goes.
type output struct{ name string }

var stdout = &output{standardStream}

func outputFlag(flags *flag.FlagSet) *output {
	o := &output{standardStream}
	flags.Func("o", "write to this `file`, which is replaced only by a whole result", func(name string) error {
		if o.name = name; name == "" {
			return errors.New("want a file name")
		}
		return nil
	})
	return o
}

// checkApart refuses to overwrite the input, whose layout, prose or cut-off end would be lost.
func (o *output) checkApart(input string) error {
	if o.name == standardStream {
		return nil
	}
	from, _ := os.Stat(input)
	if input == standardStream {
		from, _ = os.Stdin.Stat()
	}
	if to, err := os.Stat(o.name); err == nil && to.Mode().IsRegular() && os.SameFile(from, to) {
		return usageError{fmt.Errorf("%s is both the input and the output; give -o another file", o.name)}
	}
	return nil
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
		return replace(followLinks(name), nil, data)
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
	return replace(followLinks(name), old, data)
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

// replace puts data in place in one step. old describes the file that is there, or is nil.
func replace(name string, old fs.FileInfo, data []byte) error {
	// An interrupt waits until the temporary file is gone.
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	mode := fs.FileMode(0o666)
	if old != nil {
		mode = 0o600
	}
	dir, _ := filepath.Split(name)
	temporary, err := os.OpenFile(dir+".gcf-"+rand.Text(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = temporary.Write(data)
	if err == nil && old != nil {
		keepOwner(temporary, old)
		err = temporary.Chmod(old.Mode().Perm())
	}
	if err = cmp.Or(err, temporary.Sync(), temporary.Close(), context.Cause(interrupted)); err == nil {
		err = os.Rename(temporary.Name(), name)
	}
	if err != nil {
		_ = os.Remove(temporary.Name())
	}
	return err
}
