// Package storedtest tests that what users have stored with a release still opens whole.
//
// Each file of testdata was written by a release, and is never edited or written again. If a test
// fails, mend the runtime. A release that writes a new kind of payload or store entry adds one.
package storedtest
