package mcptool_test

import (
	"context"
	"io"
	"log"
	"os"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

func ExampleProxy() {
	requests, responses, err := mcptool.Proxy(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	client := strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"tools/list"}`)
	server := strings.NewReader(`{"jsonrpc":"2.0","id":1,"result":{"tools":[{"name":"jobs","outputSchema":{}}]}}`)
	// With a live server, this direction has a goroutine of its own.
	if err := requests(io.Discard, client); err != nil {
		log.Fatal(err)
	}
	if err := responses(os.Stdout, server); err != nil {
		log.Fatal(err)
	}
	// Output: {"jsonrpc":"2.0","id":1,"result":{"tools":[{"name":"jobs"}]}}
}
