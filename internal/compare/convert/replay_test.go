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

// A prediction is what "gcf stats -mcp -json" says of one file under one setting.
type prediction struct {
	Bytes, Tokens struct{ JSON, GCF int }
}

type filePrediction struct {
	File                string
	Default, References prediction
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
	t.Run("recorded", func(t *testing.T) { checkReplay(t, recorded, count) })
	t.Run("compact", func(t *testing.T) { checkReplay(t, compact, count) })
}

// predict runs gcf stats on a file for each tool, named after it.
func predict(t *testing.T, texts map[string]string) []filePrediction {
	stats := exec.Command(gcfCommand, "stats", "-mcp", "-json")
	stats.Dir, stats.Stderr = t.TempDir(), os.Stderr
	for tool, text := range texts {
		must(t, os.WriteFile(filepath.Join(stats.Dir, tool), []byte(text), 0o600))
		stats.Args = append(stats.Args, tool)
	}
	out, err := stats.Output()
	must(t, err)
	var predicted struct{ Files []filePrediction }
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

func checkReplay(t *testing.T, texts map[string]string, count func(*testing.T, string) int) {
	predicted := predict(t, texts)
	for sdk, replay := range map[string]replayer{"go-sdk": replayWithGoSDK, "mcp-go": replayWithMCPGo} {
		for _, setting := range []struct {
			name string
			opts []mcptool.Option
			pick func(filePrediction) prediction
		}{
			{"default", nil, func(f filePrediction) prediction { return f.Default }},
			{"references", []mcptool.Option{mcptool.Encoding(gcf.References())}, func(f filePrediction) prediction { return f.References }},
		} {
			t.Run(sdk+"/"+setting.name, func(t *testing.T) {
				call := replay(t, texts, setting.opts...)
				var before, after, converted int
				for _, file := range predicted {
					tool := file.File
					own, sent := texts[tool], call(tool)
					var got prediction
					got.Bytes.JSON, got.Bytes.GCF = len(own), len(sent)
					got.Tokens.JSON, got.Tokens.GCF = count(t, own), count(t, sent)
					if want := setting.pick(file); got != want {
						t.Errorf("%s: got %+v, and stats predicts %+v", tool, got, want)
					}
					if got.Tokens.GCF > got.Tokens.JSON {
						t.Errorf("%s costs %d tokens, and %d as it was", tool, got.Tokens.GCF, got.Tokens.JSON)
					}
					before, after = before+got.Tokens.JSON, after+got.Tokens.GCF
					if sent != own {
						converted++
						checkValue(t, tool, sent, own)
					}
				}
				t.Logf("%d of %d responses are converted; %d tokens become %d", converted, len(texts), before, after)
				if after >= before {
					t.Error("nothing is saved")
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
