package lenienttest

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/internal/tests/testenv/jsontest"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

func TestWhatAModelWrote(t *testing.T) {
	// These have no generated code.
	type (
		config Config
		hosts  Hosts
		matrix Matrix
		orders Orders
		people People
		review Review
		todos  Todos
	)
	read := func(name string) []byte {
		data, err := os.ReadFile(testenv.Shared(t, "model-written", name))
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	for name, targets := range map[string][]any{
		"hosts":  {new(Hosts), new(hosts), new(any)},
		"matrix": {new(Matrix), new(matrix)},
		"orders": {new(Orders), new(orders), new(any)},
		"people": {new(People), new(people), new(any)},
		"review": {new(Review), new(review), new(any)},
		"todos":  {new(Todos), new(todos), new(any)},
	} {
		for _, into := range targets {
			got, _, err := decode(t, string(read(name+".gcf")), into, gcf.Lenient())
			if err := errors.Join(err, jsontest.Equal(got, read(name+".json"))); err != nil {
				t.Errorf("%s into %T: %v", name, into, err)
			}
		}
	}
	for _, into := range []any{new(Config), new(config)} {
		if err := gcf.Unmarshal(read("config.gcf"), into, gcf.Lenient()); !strings.Contains(fmt.Sprint(err), "the members of ## env are not indented") {
			t.Errorf("config into %T: %v", into, err)
		}
	}
}
