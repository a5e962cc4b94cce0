package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func serveHTTP(ctx context.Context, server *mcp.Server, address string, log io.Writer) error {
	local, err := loopback(address)
	if err != nil {
		return err
	}
	listener, err := net.ListenTCP("tcp", net.TCPAddrFromAddrPort(local))
	if err != nil {
		return err
	}
	// The timeout frees the session of a client that vanishes. Against web pages, the SDK checks
	// the Host header, and net/http the origin.
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server },
		&mcp.StreamableHTTPOptions{SessionTimeout: 2 * time.Hour})
	web := &http.Server{Handler: http.NewCrossOriginProtection().Handler(handler), ReadHeaderTimeout: 10 * time.Second}
	defer context.AfterFunc(ctx, func() { _ = web.Close() })()

	fmt.Fprintf(log, "listening on http://%s\n", listener.Addr())
	if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// loopback refuses any other address, because the server quotes source code to whoever asks. It
// looks up no names, which could lead anywhere.
func loopback(address string) (netip.AddrPort, error) {
	numeric := address
	if port, ok := strings.CutPrefix(address, "localhost:"); ok {
		numeric = "127.0.0.1:" + port
	}
	local, err := netip.ParseAddrPort(numeric)
	if err != nil || !local.Addr().IsLoopback() {
		return netip.AddrPort{}, fmt.Errorf("-http %s: want a loopback address and a port, such as 127.0.0.1:8080; the server has no authentication", address)
	}
	return local, nil
}
