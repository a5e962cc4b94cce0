package convert

import (
	"os"
	"os/exec"
	"testing"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
)

// The cases are in proxy.test.mjs, and the server's tools in server.mjs.
func TestProxyWithTheTypeScriptSDK(t *testing.T) {
	runNode(t, "proxy.test.mjs", "server")
}

func TestProxyWithTheOfficialServers(t *testing.T) {
	runNode(t, "official.test.mjs", "server-filesystem", "server-memory")
}

func runNode(t *testing.T, cases string, servers ...string) {
	t.Parallel()
	for _, name := range append(servers, "client") {
		testenv.NPM(t, "@modelcontextprotocol/"+name)
	}
	// Reading the scripts makes go test's cache depend on them.
	for _, script := range []string{cases, "harness.mjs", "server.mjs", "results.mjs"} {
		_, err := os.ReadFile(script)
		must(t, err)
	}
	node := exec.CommandContext(t.Context(), testenv.Node(t), "--test-reporter=spec", cases)
	node.Env = append(os.Environ(), "GCF="+gcfCommand)
	out, err := node.CombinedOutput()
	t.Logf("%s", out)
	must(t, err)
}
