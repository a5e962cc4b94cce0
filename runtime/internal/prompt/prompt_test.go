package prompt_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tiktoken-go/tokenizer/codec"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

type Review struct {
	Verdict  string    `json:"verdict" gcf:",required"`
	Comments []Comment `json:"comments"`
}

type Comment struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Fix  string `json:"fix,omitempty"`
}

func promptFor[T any](t *testing.T, opts ...gcf.Option) string {
	t.Helper()
	prompt, err := gcf.Prompt[T](opts...)
	if err != nil {
		t.Fatal(err)
	}
	return prompt
}

func TestPromptForTenFieldsIsShort(t *testing.T) {
	type flat struct {
		ID                     int64
		Title, Author, Summary string
		Created                time.Time
		Closed                 *time.Time
		Score                  float64
		Open                   bool
		Votes                  int
		Note                   string `json:",omitempty"`
	}
	type nested struct {
		Verdict  string            `json:"verdict" gcf:",required"`
		Due      *time.Time        `json:"due"`
		Labels   map[string]string `json:"labels,omitempty"`
		Owner    struct{ Name string }
		Comments []struct {
			File string   `json:"file"`
			Line int      `json:"line"`
			Body string   `json:"body,omitempty"`
			Tags []string `json:"tags"`
		} `json:"comments"`
	}
	type row struct {
		ID     int64     `json:"id" gcf:",required"`
		Title  string    `json:"title"`
		Author string    `json:"author"`
		Opened time.Time `json:"opened"`
		Labels []string  `json:"labels"`
		Score  float64   `json:"score"`
		Open   bool      `json:"open"`
		Votes  *int      `json:"votes"`
		Note   string    `json:"note,omitempty"`
		URL    string    `json:"url"`
	}
	type person struct {
		Name  string `json:"name"`
		Email string `json:"email"`
	}
	type ticket struct {
		ID       int64      `json:"id" gcf:",required"`
		Title    string     `json:"title" gcf:",required"`
		Body     string     `json:"body,omitempty"`
		Status   string     `json:"status"`
		Priority int        `json:"priority"`
		Created  time.Time  `json:"created_at"`
		Closed   *time.Time `json:"closed_at,omitempty"`
		Estimate *float64   `json:"estimate"`
		Tags     []string   `json:"tags"`
		Reporter person     `json:"reporter"`
	}
	type item struct {
		SKU   string  `json:"sku"`
		Qty   int     `json:"qty"`
		Price float64 `json:"price"`
	}
	type orders struct {
		Orders []struct {
			ID       string    `json:"id" gcf:",required"`
			Customer person    `json:"customer"`
			Placed   time.Time `json:"placed_at"`
			Status   string    `json:"status"`
			Items    []item    `json:"items"`
			Total    float64   `json:"total"`
			Currency string    `json:"currency"`
			Paid     bool      `json:"paid"`
			Coupon   *string   `json:"coupon"`
			Note     string    `json:"note,omitempty"`
		} `json:"orders"`
	}
	for _, prompt := range []string{
		promptFor[[]row](t), promptFor[flat](t), promptFor[[]flat](t), promptFor[nested](t),
		promptFor[ticket](t), promptFor[[]ticket](t), promptFor[orders](t), promptFor[graph.Payload](t),
	} {
		tokens, err := codec.NewO200kBase().Count(prompt)
		t.Log(tokens)
		if err != nil || tokens >= 250 {
			t.Errorf("%d tokens, %v:\n%s", tokens, err, prompt)
		}
	}
}

// priority reads only its own names.
type priority int

func (p priority) MarshalText() ([]byte, error) { return []byte([]string{"low", "high"}[p]), nil }

func (p *priority) UnmarshalText(text []byte) error {
	if string(text) != "low" && string(text) != "high" {
		return errors.New("no priority")
	}
	*p = priority(len(text) - len("low"))
	return nil
}

// shape takes no value that Prompt makes up.
type shape struct {
	Kind string
	Size int
}

func (s *shape) UnmarshalJSON(data []byte) error {
	type plain shape
	if err := json.Unmarshal(data, (*plain)(s)); err != nil || s.Kind == "disc" {
		return err
	}
	return fmt.Errorf(`the kind %q is not "disc"`, s.Kind)
}

// sealed is written, but never read.
type sealed struct{ Value int }

func (sealed) MarshalText() ([]byte, error) { return []byte("***"), nil }

type (
	state  string
	weight int
	access uint8
	tongue string
	task   struct {
		State    state
		Weight   weight `json:",omitempty"`
		Priority priority
		Secret   sealed
		Hidden   string `gcf:"-"`
		Due      struct{ Day int }
		Access   access `json:",string"`
		Tongue   tongue
		ByState  map[state]int
	}
)

func (*task) GCFDescribe() (comments map[string]string, constants map[string]map[string]any) {
	const pkg = "github.com/gcfgen/gcfgen/runtime/internal/prompt_test."
	return map[string]string{pkg + "task.State": "Where it is.", pkg + "task.Due.Day": "From 1.", pkg + "task.Secret": "Unsaid."},
		map[string]map[string]any{
			pkg + "state":    {"Open": "open", "Held": "on hold, for now"},
			pkg + "access":   {"Read": uint64(1), "Write": uint64(2), "Run": uint64(4)},
			pkg + "tongue":   {"Usual": "en"},
			pkg + "weight":   {"Light": int64(0), "Heavy": int64(5)},
			pkg + "priority": {"Low": int64(0), "High": int64(1), "count": int64(2)},
		}
}

type (
	folder struct {
		Name    string
		Folders []folder `json:",omitempty"`
	}
	lists   []lists
	instant struct{ time.Time }
)

func TestPromptSaysWhatTheTypeNeeds(t *testing.T) {
	for _, tt := range []struct {
		prompt     string
		has, lacks []string
	}{
		{promptFor[[]int](t), []string{"exact count"}, []string{"quote", "Nullable", "Optional", "^", "Indent"}},
		{promptFor[struct{ N *int }](t), []string{"N=1", "Nullable (-): N."}, []string{"[N]", "quote"}},
		{promptFor[struct {
			N int `json:",omitempty"`
		}](t), []string{"Optional (omit): N."}, []string{"~"}},
		{promptFor[[]struct{ A, B bool }](t), []string{"true|true\nfalse|false\n"}, nil},
		{promptFor[map[string][]byte](t), []string{"Choose the names", "base64"}, nil},
		{promptFor[folder](t), []string{"## Folders [2]{Name,Folders}\n@0 ", "\n.Folders [2]{Name}\n", "The members of Folders, Folders.Folders are those of the top level."}, nil},
		{promptFor[struct {
			A, B    instant
			Unnamed struct{ time.Time } // which not every encoding/json can read
			Many    [300]int
		}](t), []string{"B=2001-02-"}, []string{"members of"}},
		{promptFor[struct{ A, B struct{ N int } }](t), []string{"## A\n  N="}, []string{":]"}},
		{promptFor[struct{ Args any }](t), []string{"## Args\n  ", "never in JSON"}, nil},
		{promptFor[struct {
			Wait time.Duration
			At   [3]float64
		}](t), []string{"Wait in nanoseconds", "At has exactly 3"}, nil},
		{promptFor[struct {
			First state
			Task  task
		}](t), []string{"First: Known values"}, nil},
		{promptFor[struct {
			Kind int `gcf:",kind"`
		}](t), []string{"Kind=1"}, nil},
		{promptFor[lists](t), []string{"@1 [0]"}, nil},
		{promptFor[Review](t, gcf.Without("**.fix"), gcf.Budget(1, nil), gcf.References()), []string{"{file,line}"}, []string{"fix", "~"}},
		{promptFor[[]task](t), []string{
			"State: Where it is. Known values: \"on hold, for now\", open.", "Weight: Known values: 0 (Light), 5 (Heavy).",
			"Priority: Known values: low, high.", "Due.Day: From 1.", `Access: A sum of any of "1" (Read),`, "ByState: Known names: ", "|5|high|", "open|~|low|",
		}, []string{"Secret", "Unsaid", "Hidden", "count)", "|en|"}},
		{promptFor[graph.Payload](t), []string{"GCF profile=graph", "@0 fn pkg.Foo 0.75", "@0<@1 calls", "@target<@source"}, []string{"budget", "pack_root", "quote"}},
	} {
		for _, part := range tt.has {
			if !strings.Contains(tt.prompt, part) {
				t.Errorf("%q is missing from\n%s", part, tt.prompt)
			}
		}
		for _, part := range tt.lacks {
			if strings.Contains(tt.prompt, part) {
				t.Errorf("%q is in\n%s", part, tt.prompt)
			}
		}
	}
}

func TestPromptRefusesWhatCannotBeWrittenOrRead(t *testing.T) {
	_, channel := gcf.Prompt[struct{ C chan int }]()
	_, unreadable := gcf.Prompt[sealed]()
	_, incomplete := gcf.Prompt[Review](gcf.Without("verdict"))
	if text := fmt.Sprint(incomplete); !strings.HasPrefix(text, "gcf: verdict: no example") || !strings.Contains(text, "must select") {
		t.Errorf("got %s", text)
	}
	type drawing struct {
		Title string
		Shape *shape `json:",omitempty"`
	}
	_, picky := gcf.Prompt[drawing]()
	if text := fmt.Sprint(picky); !strings.HasPrefix(text, "gcf: Shape: no example") || !strings.Contains(promptFor[drawing](t, gcf.Without("Shape")), "Title=") {
		t.Errorf("got %s", text)
	}
	for _, err := range []error{channel, unreadable, incomplete, picky} {
		if failure, ok := errors.AsType[*gcf.Error](err); !ok || failure.Code != gcf.CodeUnsupportedType {
			t.Errorf("got %v", err)
		}
	}
}

type explosive struct{ N int }

func (explosive) MarshalJSON() ([]byte, error) { panic("boom") }

func TestPromptReportsAPanic(t *testing.T) {
	_, err := gcf.Prompt[explosive]()
	if failure, ok := errors.AsType[*gcf.Error](err); !ok || failure.Code != gcf.CodeMarshalerError || !strings.Contains(failure.Problem, "boom") {
		t.Errorf("got %#v", err)
	}
}

func TestAReplyLikeThePromptShowsWhetherItIsWhole(t *testing.T) {
	reply := strings.Split(promptFor[Review](t), "\n\n")[1]
	var got Review
	if err := gcf.Unmarshal([]byte(reply), &got, gcf.Lenient(), gcf.RequireComplete()); err != nil || len(got.Comments) != 2 {
		t.Errorf("got %+v, %v", got, err)
	}
	for end := len("```"); end < len(reply); end++ {
		if err := gcf.Unmarshal([]byte(reply[:end]), new(Review), gcf.Lenient()); !errors.Is(err, gcf.ErrTruncated) {
			t.Errorf("%q gives %v", reply[:end], err)
		}
	}
}
