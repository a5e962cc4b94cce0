package gcf

import "github.com/gcfgen/gcfgen/runtime/internal/fault"

// Error describes why a value could not be encoded or a payload could not be decoded. It prints as
//
//	gcf: line 4, column 3: path: problem; remedy (code)
//
// and has these fields:
//
//   - Code (string) is the category, such as [CodeCountMismatch]. Test this, not the text.
//   - Line and Column (int) locate the fault in the input. They count from 1, Column in characters, and
//     are 0 if there is no input to point into.
//   - Path (string) names the value at fault, such as "symbols[1].line". It is empty at the root.
//   - Declared and Actual (int) are the two counts, if items are missing. Declared is -1 for a stream.
//   - Problem (string) says what is wrong, without its place or any advice.
//   - Remedy (string) says what to do, in words for a Go programmer. It may be empty.
//   - Option (string) names the option or type that Remedy recommends, such as "gcf.MaxDepth" or
//     "graph.Receiver", so that a program can give its own advice. It is empty if there is none.
//   - Truncated (bool) says that the input ends early or was cut to fit a budget, and makes the error match [ErrTruncated].
//   - Err (error) is the error of a custom marshaler, a reader or a writer, if one was the cause. Unwrap returns it.
type Error = fault.Error

// ErrTruncated matches, under errors.Is, an error caused by input that ends early, or that a [Budget] has cut.
var ErrTruncated = fault.ErrTruncated
