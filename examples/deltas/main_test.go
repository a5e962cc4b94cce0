package main

import (
	"strings"
	"testing"
)

func TestOutput(t *testing.T) {
	var out strings.Builder
	if err := run(&out); err != nil {
		t.Fatal(err)
	}
	rest := out.String()
	for _, want := range []string{
		"## jobs [30]{@id,target,state,error}\n0|//services/shard0:test|queued|\"\"\n",
		"--- the client has 30 jobs, and the first is queued\n",
		"GCF profile=generic unchanged=true pack_root=sha256:",
		"key=id\n## changed [1]{@id,target,state,error}\n0|//services/shard0:test|running|\"\"\n--- the client has 30 jobs, and the first is running\n",
		"--- another is cancelled",
		// The change in the lost reply comes again.
		"key=id\n## changed [1]{@id,target,state,error}\n0|//services/shard0:test|failed|timeout\n## removed [1]{@id}\n1\n",
		"--- the client has 29 jobs, and the first is failed\n",
	} {
		var found bool
		_, rest, found = strings.Cut(rest, want)
		if !found {
			t.Fatalf("no %q at its place in\n%s", want, &out)
		}
	}
}
