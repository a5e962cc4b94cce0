//go:build !unix

package testenv

import "os"

// There are no such signals here, so sending one is an error.
var pause, resume os.Signal
