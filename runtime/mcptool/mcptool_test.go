package mcptool_test

import (
	"fmt"
	"os"
	"regexp"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

func TestFormatFromEnv(t *testing.T) {
	for value, wantJSON := range map[string]bool{"": false, "gcf": false, "GCF": false, "json": true, "JSON": true} {
		t.Setenv("SHOP_FORMAT", value)
		format, err := mcptool.FormatFromEnv("SHOP_FORMAT")
		if gotJSON := mcptool.Primer(format) == ""; err != nil || gotJSON != wantJSON {
			t.Errorf("%q: got JSON %v, %v", value, gotJSON, err)
		}
	}
	t.Setenv("SHOP_FORMAT", "jsno")
	const want = `SHOP_FORMAT is "jsno"; set it to gcf or json`
	if _, err := mcptool.FormatFromEnv("SHOP_FORMAT"); fmt.Sprint(err) != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

// Otherwise adding gcfgen to a module could upgrade its SDK, or bring in the other one.
func TestRootModuleNamesNoSDK(t *testing.T) {
	data, err := os.ReadFile("../../go.mod")
	if err != nil {
		t.Fatal(err)
	}
	if line := regexp.MustCompile(`(?i).*(mcp|modelcontextprotocol).*`).Find(data); line != nil {
		t.Errorf("go.mod has %q", line)
	}
}
