package gcf

import "github.com/gcfgen/gcfgen/runtime/internal/fault"

// Error describes why a value could not be encoded or a payload could not be decoded. Its
// fields are:
//
//	Code         string  the category, such as "count_mismatch"
//	Line, Column int     the place in the input, from 1; 0 if there is no input
//	Path         string  the value at fault, such as "symbols[1].line"; empty at the root
//	Declared     int     if items are missing, how many were declared; -1 for a stream
//	Actual       int     and how many there are
//
// It wraps the error of a custom marshaler, a reader or a writer, if one was the cause.
type Error = fault.Error

// ErrTruncated matches, under errors.Is, an error caused by input that ends early.
var ErrTruncated = fault.ErrTruncated
