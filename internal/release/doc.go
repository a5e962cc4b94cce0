// Package release tests that the runtime keeps the promises of each release: users' generated
// files and programs still compile, and their saved payloads still read.
//
// Each folder of testdata is a version of package wire as a user would have it, and is never edited once a
// release has that version. If one fails, mend the runtime.
//
//	types.go    source types, which between them need all of package wire
//	frozen.go   what that release's gcfgen wrote for them
//	program.go  Write and Read, which use the public API; values.go has what they send
//	api.go      the rest of the public API, only compiled
//	payloads    what Write returned in that release
//
// Patterns such as ./... skip testdata, the types have no directive, and gcfgen never touches a
// file named frozen.go. The tests compile the folders by importing them.
//
// A later release adds a folder when it adds to wire or the API or changes a payload, as v3 does:
//
//  1. Write types.go, program.go and api.go for what is new.
//  2. In that folder, run go tool gcfgen -type=... with those types, and rename gcf_gen.go to frozen.go.
//  3. Add it to releases in release_test.go, and run go test ./internal/release -freeze, which
//     writes only the payloads that are missing. Read them before committing.
package release
