package testenv

import "os"

// Long reports whether slow tests are to take their long forms, which GCFGEN_LONG=true asks for.
func Long() bool { return os.Getenv("GCFGEN_LONG") == "true" }
