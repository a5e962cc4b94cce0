package node_test

import (
	"testing"

	"github.com/gcfgen/gcfgen/internal/compare/node"
	"github.com/gcfgen/gcfgen/internal/tests/testenv"
)

func TestAScriptThatDiesIsAnError(t *testing.T) {
	testenv.Node(t)
	p, err := node.Start(`
		import { createInterface } from 'node:readline';
		for await (const line of createInterface({ input: process.stdin })) {
			if (line === '0') process.exit(3);
			console.log(2 * line);
		}`)
	if err != nil {
		t.Fatal(err)
	}
	var got int
	if err := p.Call(21, &got); err != nil || got != 42 {
		t.Errorf("Call(21) = %d, %v; want 42", got, err)
	}
	if err := p.Call(0, &got); err == nil {
		t.Error("a call without an answer succeeded")
	}
	if err := p.Close(); err == nil {
		t.Error("Close hid the exit status")
	}
}
