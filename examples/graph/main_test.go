package main

import (
	"io"
	"strings"
	"testing"
)

func TestSecondAnswerHoldsMore(t *testing.T) {
	var stdout strings.Builder
	if err := run(180, &stdout); err != nil {
		t.Fatal(err)
	}
	first, second, _ := strings.Cut(stdout.String(), "\n\n")
	if !strings.Contains(first, "@0 fn store.Query 0.95 lsp\n") || !strings.Contains(first, "gets 3 functions and 2 calls") ||
		!strings.Contains(second, "@0  # previously transmitted\n") || !strings.Contains(second, "gets 4 functions and 3 calls") {
		t.Errorf("got\n%s", &stdout)
	}
}

func TestTinyBudget(t *testing.T) {
	if err := run(5, io.Discard); err == nil || !strings.Contains(err.Error(), "too small for the header") {
		t.Errorf("got %v", err)
	}
}
