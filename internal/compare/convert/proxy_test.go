package convert

import (
	"os"
	"os/exec"
	"testing"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
)

// The cases are in proxy.test.mjs, and the server's tools in server.mjs.
func TestProxyWithTheTypeScriptSDK(t *testing.T) {
	t.Parallel()
	testenv.NPM(t, "@modelcontextprotocol/client")
	testenv.NPM(t, "@modelcontextprotocol/server")
	// Reading the scripts makes go test's cache depend on them.
	for _, script := range []string{"proxy.test.mjs", "harness.mjs", "server.mjs", "results.mjs"} {
		_, err := os.ReadFile(script)
		must(t, err)
	}
	node := exec.CommandContext(t.Context(), testenv.Node(t), "--test-reporter=spec", "proxy.test.mjs")
	node.Env = append(os.Environ(), "GCF="+gcfCommand)
	out, err := node.CombinedOutput()
	t.Logf("%s", out)
	must(t, err)
}
