// Package doctest holds the tests of README.md, CHANGELOG.md and the pages under docs.
//
// Each go sample must be whole, contiguous lines of a Go file that a module of the repository
// compiles; only indentation may differ. An Example function makes a good source, since its output
// is checked too. Each relative link must lead to a file, and each anchor to a heading.
package doctest
