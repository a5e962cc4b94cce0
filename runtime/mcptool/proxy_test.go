package mcptool_test

import (
	"bufio"
	"context"
	"fmt"
	"log"
	"net"

	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

func ExampleProxy() {
	relay, err := mcptool.Proxy()
	if err != nil {
		log.Fatal(err)
	}
	toServer, server := net.Pipe()
	go func() { // a server that answers one request
		_, _ = bufio.NewReader(server).ReadString('\n')
		fmt.Fprintln(server, `{"jsonrpc":"2.0","id":1,"result":{"tools":[{"name":"jobs","outputSchema":{}}]}}`)
	}()
	client, toClient := net.Pipe()
	go func() { _ = relay(context.Background(), toClient, toServer) }()
	defer func() { _ = client.Close() }()

	fmt.Fprintln(client, `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`)
	answer, _ := bufio.NewReader(client).ReadString('\n')
	fmt.Print(answer)
	// Output: {"jsonrpc":"2.0","id":1,"result":{"tools":[{"name":"jobs"}]}}
}
