package prompt_test

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// follow checks that the prompt for T has a rule, and that a reply which follows it decodes strictly to the JSON in want.
func follow[T any](t *testing.T, rule, reply, want string, opts ...gcf.Option) {
	t.Helper()
	if prompt := promptFor[T](t, opts...); !strings.Contains(prompt, rule) {
		t.Errorf("%q is missing from\n%s", rule, prompt)
	}
	var v T
	err := gcf.Unmarshal([]byte("GCF profile=generic\n"+reply+"\n"), &v, gcf.DisallowUnknownFields(), gcf.RequireComplete())
	if got, _ := json.Marshal(v); err != nil || string(got) != want {
		t.Errorf("got %s and %v, want %s for\n%s", got, err, want, reply)
	}
}

func TestPromptRuleForEmptyLists(t *testing.T) {
	type row struct{ N int }
	type rows struct{ L []row }
	const rule = "end an empty list at [0]."
	follow[[]int](t, rule, "## [0]", `[]`)
	follow[[]row](t, rule, "## [0]", `[]`)
	follow[rows](t, rule, "## L [0]", `{"L":[]}`)
	follow[struct{ L []int }](t, rule, "## L [0]", `{"L":[]}`)
	follow[[]rows](t, rule, "## [1]{L}\n@0 ^\n.L [0]", `[{"L":[]}]`)
	follow[[][]int](t, rule, "## [1]\n@0 [0]", `[[]]`)
	follow[[]struct{ In rows }](t, rule, "## [1]{In}\n@0 ^\n.In {}\n    ## L [0]", `[{"In":{"L":[]}}]`)
}

func TestPromptRulesForNullAndAbsent(t *testing.T) {
	type point struct{ X, Y int }
	follow[struct{ At *point }](t, "Nullable (-): At.", "At=-", `{"At":null}`)
	follow[[]struct{ At *point }](t, "Nullable (-): At.", `## [1]{"At>X","At>Y"}`+"\n-|-", `[{"At":null}]`)
	follow[[]struct{ At *point }](t, "Nullable (-): At.", "## [1]{At}\n@0 -", `[{"At":null}]`, gcf.NoFlatten())

	type wide struct {
		ID                        int  `gcf:",required"`
		A, B, C, D, E, F, G, H, I *int `json:",omitzero"`
	}
	follow[wide](t, "Optional (omit): any member that is not required.", "ID=1", `{"ID":1}`)

	// Only one of the two members called Note is a column.
	type row struct {
		Note string `json:",omitempty"`
		In   struct {
			Note string `json:",omitempty"`
			L    []int
		}
	}
	const reply, want = "## [1]{Note,In}\n@0 ~|^\n.In {}\n    L[1]: 1", `[{"In":{"L":[1]}}]`
	follow[[]row](t, "Optional (~ in a cell, else omit): Note, In.Note.", reply, want)
}

func TestPromptRulesForMaps(t *testing.T) {
	type row struct{ M map[string]int }
	follow[[]row](t, ".M {}\n    key1=", "## [2]{M}\n@0 ^\n.M {}\n    \"a b\"=1\n@1 ^\n.M {}", `[{"M":{"a b":1}},{"M":{}}]`)
	follow[[]row](t, "Choose the names in M;", "## [1]{M}\n@0 ^\n.M {}\n    a=1", `[{"M":{"a":1}}]`)
	follow[[]map[string]int](t, "have ~ where a row lacks one", "## [2]{a,b}\n1|~\n~|2", `[{"a":1},{"b":2}]`)
	follow[map[int]bool](t, "names in the top level are of the kind shown", `"12"=true`, `{"12":true}`)
}

func TestPromptRulesForValues(t *testing.T) {
	follow[[]string](t, `"a|b", "a,b", "42", "true", ""`, `## [6]: two words,"a|b","a,b","42","true",""`, `["two words","a|b","a,b","42","true",""]`)
	follow[struct{ L [][3]int }](t, "Each list in L has exactly 3", "## L [1]\n@0 [3]: 1,2,3", `{"L":[[1,2,3]]}`)
}

func TestPromptRuleForRowNumbers(t *testing.T) {
	type row struct{ L []struct{ N int } }
	// The inner rows need no numbers, but the rule does not spare them.
	follow[[]row](t, "Number rows from @0; ^ values go below.", "## [1]{L}\n@0 ^\n.L [2]{N}\n    @0 4\n    @1 5", `[{"L":[{"N":4},{"N":5}]}]`)
}

func TestPromptRepeatsColumns(t *testing.T) {
	type item struct{ A, B, C int }
	type order struct {
		Items []item
		Best  item
		Apart []item `json:"a>b"`
	}
	for _, layout := range []gcf.Option{nil, gcf.Compact(), gcf.NoFlatten()} {
		prompt := promptFor[[]order](t, layout)
		if strings.Count(prompt, "]{A,B,C}\n") != 4 || strings.Contains(prompt, "^{") {
			t.Errorf("a row relies on an earlier one in\n%s", prompt)
		}
	}
}

func TestPromptTellsKeysFromValues(t *testing.T) {
	entry := regexp.MustCompile(`(?m)^ +"?([^"=]+)"?=(.*)$`)
	prompt := promptFor[struct {
		Words  map[string]string
		Digits map[int]int
		Task   task
		States map[state]state
	}](t, gcf.Without("Task"))
	entries := entry.FindAllStringSubmatch(prompt, -1)
	if len(entries) != 6 {
		t.Errorf("got %d entries, want 6 in\n%s", len(entries), prompt)
	}
	for _, e := range entries {
		if e[1] == strings.Trim(e[2], `"`) {
			t.Errorf("key and value are alike in %s", e[0])
		}
	}
}

type remarked struct{ Bare, Colon, Asked, Quoted state }

func (*remarked) GCFDescribe() (comments map[string]string, constants map[string]map[string]any) {
	const pkg = "github.com/gcfgen/gcfgen/runtime/internal/prompt_test."
	return map[string]string{
		pkg + "remarked.Bare": "where it is", pkg + "remarked.Colon": "One of these:",
		pkg + "remarked.Asked": "Is it open?", pkg + "remarked.Quoted": `Say "open."`,
	}, map[string]map[string]any{pkg + "state": {"Open": "open", "Shut": "shut"}}
}

func TestPromptEndsAComment(t *testing.T) {
	prompt := promptFor[remarked](t)
	for _, want := range []string{"where it is. Known", "One of these. Known", "Is it open? Known", `Say "open." Known`} {
		if !strings.Contains(prompt, want) {
			t.Errorf("%q is missing from\n%s", want, prompt)
		}
	}
}
