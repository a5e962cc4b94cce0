package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// remedies has the command's advice for each option that the library recommends to Go programs.
var remedies = map[string]string{
	"gcf.MaxInputSize":        "-max-input-size sets this limit",
	"gcf.MaxOutputSize":       "-max-output-size sets this limit",
	"gcf.MaxLineLength":       "-max-line-length sets this limit",
	"gcf.MaxColumns":          "-max-columns sets this limit",
	"gcf.MaxDepth":            "-max-depth sets this limit",
	"gcf.AllowCut":            "ask for the rest, or accept a part with -allow-cut",
	"gcf.Budget":              "give -budget more",
	"gcf.Lenient":             `"gcf decode -lenient" accepts that`,
	"graph.DropDanglingEdges": "add it, or remove the edge",
	"graph.MergeDuplicates":   "a kind and a name identify one symbol",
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

// failureOf returns the library's error in err, to be read or reworded. Without one, all its fields are zero.
func failureOf(err error) *gcf.Error {
	failure, _ := errors.AsType[*gcf.Error](err)
	return cmp.Or(failure, new(gcf.Error))
}

// advise adds to the remedy of an error of the library.
func advise(failure *gcf.Error, advice string) {
	failure.Remedy, failure.Option = strings.TrimPrefix(remedyFor(failure)+"; "+advice, "; "), ""
}

// withoutPath drops the name that the system puts in an error, which may be of a temporary file.
func withoutPath(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}

// report prints a fault of a file in the form that editors jump to, and returns errReported.
func report(file string, err error) error {
	place, message := displayName(file), withoutPath(err).Error()
	if failure := failureOf(err); failure.Code != "" {
		if failure.Line > 0 {
			place += fmt.Sprintf(":%d:%d", failure.Line, failure.Column)
		}
		if failure.Path != "" {
			place += ": " + failure.Path
		}
		message = strings.TrimSuffix(failure.Problem+"; "+remedyFor(failure), "; ") + " (" + failure.Code + ")"
	}
	fmt.Fprintf(os.Stderr, "%s: %s\n", place, message)
	return errReported
}

func displayName(file string) string {
	if file == standardStream {
		return "<stdin>"
	}
	return file
}
