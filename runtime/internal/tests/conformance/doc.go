// Package conformance runs the format's public fixtures, which it reads from
// ../shared/conformance beside the repository. It holds only tests:
//
//	go test -v ./runtime/internal/tests/conformance | grep -A3 "ran [0-9]"
//
// To support another operation, write its function in a file of its own, enter
// it in the operations table, and take it out of the planned table.
package conformance
