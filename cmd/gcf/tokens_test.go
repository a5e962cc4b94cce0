package main

import (
	"strings"
	"testing"
)

func TestOnlyLongRunsAreCountedInParts(t *testing.T) {
	for unit, want := range map[string]int{"\n ": 512, "x": 512, "/\n": 512, "語": 513, "a word, ": 8000, "7": 1000} {
		if got := partLen(strings.Repeat(unit, 1000)); got != want {
			t.Errorf("%q: got %d, want %d", unit, got, want)
		}
	}
}
