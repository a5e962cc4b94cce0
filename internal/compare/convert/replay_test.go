package convert

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/tiktoken-go/tokenizer/codec"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

// A prediction is what "gcf stats -json" says is sent for one file.
type prediction struct {
	File string
	Sent struct{ Bytes, Tokens struct{ GCF int } }
}

func TestPrimerIsShort(t *testing.T) {
	n := newCounter()(t, mcptool.Primer())
	if t.Logf("%d tokens", n); n >= 120 {
		t.Error("want under 120")
	}
}

func TestReplayedResponsesSaveWhatStatsPredicts(t *testing.T) {
	t.Parallel()
	paths, err := filepath.Glob(filepath.Join(testenv.Shared(t, "responses"), "*", "*.json"))
	must(t, err)
	recorded, compact := map[string]string{}, map[string]string{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		must(t, err)
		var packed bytes.Buffer
		must(t, json.Compact(&packed, data))
		tool := filepath.Base(filepath.Dir(path)) + "." + filepath.Base(path)
		recorded[tool], compact[tool] = string(data), packed.String()
	}
	// Most files are indented. Without that, the choice between GCF and JSON is a closer one.
	count := newCounter()
	t.Run("recorded", func(t *testing.T) { checkReplay(t, recorded, compact, count) })
	t.Run("compact", func(t *testing.T) { checkReplay(t, compact, compact, count) })
}

// predict runs gcf stats on a file for each tool, named after it.
func predict(t *testing.T, texts map[string]string, layout string) []prediction {
	stats := exec.Command(gcfCommand, "stats", layout, "-json")
	stats.Dir, stats.Stderr = t.TempDir(), os.Stderr
	for tool, text := range texts {
		must(t, os.WriteFile(filepath.Join(stats.Dir, tool), []byte(text), 0o600))
		stats.Args = append(stats.Args, tool)
	}
	out, err := stats.Output()
	must(t, err)
	var predicted struct{ Files []prediction }
	must(t, json.Unmarshal(out, &predicted))
	if len(predicted.Files) != len(texts) {
		t.Fatalf("stats counts %d files of %d", len(predicted.Files), len(texts))
	}
	return predicted.Files
}

// newCounter counts each text once, since counting is the slow part.
func newCounter() func(*testing.T, string) int {
	tokenizer, counted := codec.NewO200kBase(), map[string]int{}
	return func(t *testing.T, text string) int {
		if counted[text] == 0 {
			n, err := tokenizer.Count(text)
			must(t, err)
			counted[text] = n
		}
		return counted[text]
	}
}

func checkReplay(t *testing.T, texts, compact map[string]string, count func(*testing.T, string) int) {
	for _, setting := range []struct {
		flag   string
		option mcptool.Option
		least  float64 // the percentage to save
	}{{"-dense", nil, 18}, {"-refs", mcptool.Encoding(gcf.References()), 42}} {
		predicted := predict(t, texts, setting.flag)
		for sdk, replay := range map[string]replayer{"go-sdk": replayWithGoSDK, "mcp-go": replayWithMCPGo} {
			t.Run(sdk+"/"+setting.flag, func(t *testing.T) {
				call := replay(t, texts, setting.option)
				var before, after, converted int
				for _, want := range predicted {
					tool := want.File
					own, sent := texts[tool], call(tool)
					if len(sent) != want.Sent.Bytes.GCF || count(t, sent) != want.Sent.Tokens.GCF {
						t.Errorf("%s: got %d bytes and %d tokens, and stats predicts %+v", tool, len(sent), count(t, sent), want.Sent)
					}
					if count(t, sent) > count(t, own) || sent != own && count(t, sent) > count(t, compact[tool]) {
						t.Errorf("%s costs %d tokens, %d as it was and %d minified", tool, count(t, sent), count(t, own), count(t, compact[tool]))
					}
					switch {
					case strings.HasPrefix(sent, "GCF "):
						converted++
						checkValue(t, tool, sent, own)
					case sent != compact[tool]:
						t.Logf("%s is taken for a document", tool)
						if sent != own {
							t.Errorf("%s has changed", tool)
						}
						continue
					}
					before, after = before+count(t, compact[tool]), after+count(t, sent)
				}
				saved := 100 * float64(before-after) / float64(before)
				t.Logf("%d of %d responses are converted; %d tokens of compact JSON become %d, which saves %.1f%%", converted, len(texts), before, after, saved)
				if saved < setting.least {
					t.Errorf("want to save %v%%", setting.least)
				}
			})
		}
	}
}

func checkValue(t *testing.T, tool, payload, own string) {
	t.Helper()
	decoded, err := gcf.ToJSON([]byte(payload))
	must(t, err)
	if !reflect.DeepEqual(exactValue(t, string(decoded)), exactValue(t, own)) {
		t.Errorf("%s does not decode to the file's value", tool)
	}
}

// exactValue decodes JSON so that 1.0 equals 1, and integers keep all their digits.
func exactValue(t *testing.T, text string) any {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var value any
	must(t, decoder.Decode(&value))
	return respelled(value)
}

func respelled(value any) any {
	switch v := value.(type) {
	case map[string]any:
		for name, member := range v {
			v[name] = respelled(member)
		}
	case []any:
		for i, element := range v {
			v[i] = respelled(element)
		}
	case json.Number:
		if n, err := v.Int64(); err == nil && int64(float64(n)) != n {
			return n
		}
		f, _ := v.Float64()
		return f
	}
	return value
}
