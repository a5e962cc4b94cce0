package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// position is a place in a file. Both parts count from 1, the column in characters.
type position struct{ line, column int }

func positionAt(text []byte, offset int) position {
	before := text[:offset]
	return position{bytes.Count(before, []byte("\n")) + 1, utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1}
}

// offsetIn is the inverse of positionAt.
func (p position) offsetIn(text []byte) (offset int) {
	for range p.line - 1 {
		offset += bytes.IndexByte(text[offset:], '\n') + 1
	}
	for range p.column - 1 {
		_, size := utf8.DecodeRune(text[offset:])
		offset += size
	}
	return offset
}

// problem is a fault in a file, worded for a user of the command.
type problem struct {
	position // zero if no one place is at fault
	message  string
	code     string // the library's category, if it found the fault
}

func (p *problem) Error() string {
	if p.code == "" {
		return p.message
	}
	return p.message + " (" + p.code + ")"
}

const lenientAdvice = `"gcf decode -lenient" accepts that`

// remedies has the command's advice for each option that the library recommends to Go programs.
var remedies = map[string]string{
	"gcf.MaxInputSize":        "-max-input-size sets this limit",
	"gcf.MaxOutputSize":       "-max-output-size sets this limit",
	"gcf.MaxLineLength":       "-max-line-length sets this limit",
	"gcf.MaxColumns":          "-max-columns sets this limit",
	"gcf.MaxDepth":            "-max-depth sets this limit",
	"gcf.AllowCut":            "ask for the rest, or accept a part with -allow-cut",
	"gcf.Budget":              "give -budget more",
	"gcf.Lenient":             lenientAdvice,
	"graph.DropDanglingEdges": "add it, or remove the edge",
	"graph.Receiver":          `"gcf validate" can check it, given the session's files in order`,
	"delta.Consumer":          `"gcf validate" can check it`,
}

func remedyFor(failure *gcf.Error) string {
	switch {
	case failure.Code == gcf.CodeInvalidUTF8 && !failure.Truncated:
		return "save the file as UTF-8"
	case failure.Code == gcf.CodeUnknownReference && failure.Option == "" && failure.Remedy != "":
		return "name the session's earlier files first"
	case failure.Option == "gcf.Lenient" && strings.HasSuffix(failure.Remedy, "may accept that"):
		return `"gcf decode -lenient" may accept that`
	}
	return cmp.Or(remedies[failure.Option], failure.Remedy)
}

// problemOf restates any error.
func problemOf(err error) *problem {
	if p, ok := errors.AsType[*problem](err); ok {
		return p
	}
	failure, ok := errors.AsType[*gcf.Error](err)
	if !ok {
		return &problem{message: withoutPath(err).Error()}
	}
	message := failure.Problem
	if failure.Path != "" {
		message = failure.Path + ": " + message
	}
	if remedy := remedyFor(failure); remedy != "" {
		message += "; " + remedy
	}
	return &problem{position{failure.Line, failure.Column}, message, failure.Code}
}

// codeOf returns the library's category for err, or "".
func codeOf(err error) string {
	if failure, ok := errors.AsType[*gcf.Error](err); ok {
		return failure.Code
	}
	return ""
}

// withoutPath drops the name that the system puts in an error, which may be of a temporary file.
func withoutPath(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	if failure, ok := errors.AsType[*os.LinkError](err); ok {
		return failure.Err
	}
	return err
}

// report prints a fault of a file in the form that editors jump to, and returns errReported.
func report(file string, err error) error {
	p, place := problemOf(err), displayName(file)
	if p.line > 0 {
		place += fmt.Sprintf(":%d:%d", p.line, p.column)
	}
	fmt.Fprintf(os.Stderr, "%s: %v\n", place, p)
	return errReported
}

func displayName(file string) string {
	if file == standardStream {
		return "<stdin>"
	}
	return file
}
