package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestOutputIsTheFirstPayloadOfTheReadme(t *testing.T) {
	readme, err := os.ReadFile("../../README.md")
	if err != nil {
		t.Fatal(err)
	}
	block := regexp.MustCompile("(?ms)^```\\w*\n(GCF .*?)^```").FindStringSubmatch(strings.ReplaceAll(string(readme), "\r\n", "\n"))
	if block == nil {
		t.Fatal("README.md shows no payload")
	}
	var got strings.Builder
	if err := run(&got); err != nil {
		t.Fatal(err)
	}
	if got.String() != block[1] {
		t.Errorf("the example prints\n%sand README.md shows\n%s", &got, block[1])
	}
}
