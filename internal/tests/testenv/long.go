package testenv

import "os"

// Long reports whether slow tests are to take their long forms, which GCFGEN_LONG=true asks for.
func Long() bool { return os.Getenv("GCFGEN_LONG") == "true" }

// Size returns the first of two sizes for a test, or the second if [Long] is true.
func Size(quick, long int) int {
	if Long() {
		return long
	}
	return quick
}
