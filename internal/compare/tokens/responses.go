package tokens

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// Costs holds the tokens of some responses in each encoding.
type Costs struct {
	// Name is that of a source, or "source/file".
	Name  string
	Files int

	JSON, TOON, Canonical, Compact, Dense, References int
}

// encodings names the figures of Costs.others.
var encodings = []string{"TOON", "Canonical", "Compact", "Dense", "References"}

func (c Costs) others() []int { return []int{c.TOON, c.Canonical, c.Compact, c.Dense, c.References} }

func sum(name string, files []Costs) Costs {
	s := Costs{Name: name, Files: len(files)}
	for _, f := range files {
		s.JSON += f.JSON
		s.TOON += f.TOON
		s.Canonical += f.Canonical
		s.Compact += f.Compact
		s.Dense += f.Dense
		s.References += f.References
	}
	return s
}

// Responses holds the costs of each file, in the order of their names.
type Responses []Costs

// Responses counts the files dir/SOURCE/NAME.json.
func (c *Counter) Responses(dir string) (Responses, error) {
	paths, err := filepath.Glob(filepath.Join(dir, "*", "*.json"))
	if err != nil {
		return nil, err
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s has no SOURCE/NAME.json files", dir)
	}
	files := make(Responses, len(paths))
	for i, path := range paths {
		files[i], err = c.response(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return files, nil
}

func (c *Counter) response(path string) (Costs, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return Costs{}, err
	}
	canonical, err := gcf.FromJSON(text, gcf.Canonical())
	if err != nil {
		return Costs{}, err
	}
	plain, errPlain := respell(text)
	var toon string
	compact, errCompact := gcf.FromJSON(text, gcf.Compact())
	dense, errDense := gcf.FromJSON(text, gcf.Dense())
	references, errReferences := gcf.FromJSON(text, gcf.References())
	err = errors.Join(errPlain, errCompact, errDense, errReferences, c.toon.Call(json.RawMessage(text), &toon))
	if err != nil {
		return Costs{}, err
	}
	n := Costs{Name: filepath.Base(filepath.Dir(path)) + "/" + filepath.Base(path), Files: 1}
	err = errors.Join(c.tokens(&n.JSON, plain), c.tokens(&n.TOON, []byte(toon)),
		c.tokens(&n.Canonical, canonical), c.tokens(&n.Compact, compact), c.tokens(&n.Dense, dense), c.tokens(&n.References, references))
	return n, err
}

var jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// respell drops the spaces and needless escapes of a file, which would flatter the other formats.
// It keeps the order of members and the digits of numbers.
func respell(text []byte) ([]byte, error) {
	var out bytes.Buffer
	err := json.Compact(&out, text)
	plain := jsonString.ReplaceAllFunc(out.Bytes(), func(quoted []byte) []byte {
		var s string
		errRead := json.Unmarshal(quoted, &s)
		quoted, errWrite := compactJSON(s)
		err = errors.Join(err, errRead, errWrite)
		return quoted
	})
	return plain, err
}
