package lawtest

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

const genericHeader = "GCF profile=generic\n"

func TestRequiredMembersHoldTheLaw(t *testing.T) {
	holdLawBothWays[Booking, requiredSheet](t, absentCell, flattened, attachedTable)
}

// decodeBookings returns the message of the walker, which must be that of generated code.
func decodeBookings(t *testing.T, payload string, opts ...gcf.Option) string {
	t.Helper()
	walked := fmt.Sprint(gcf.Unmarshal([]byte(payload), new(Sheet[Booking]), opts...))
	if generated := fmt.Sprint(gcf.Unmarshal([]byte(payload), new(requiredSheet), opts...)); generated != walked {
		t.Errorf("generated code says %s\nand the walker %s", generated, walked)
	}
	return walked
}

func TestRequiredMembersAreNamed(t *testing.T) {
	const (
		absent = ": a required member is missing; write it with a value (missing_field)"
		null   = ": the member is required, so it cannot be null; write a value (missing_field)"
		each   = "; write each with a value (missing_field)"
	)
	for _, c := range []struct{ name, body, want string }{
		{"zero values", "## one\n  code=\"\"\n  notes=-\n", "<nil>"},
		{"no holder", "one=-\n## by_name\n  a=-\n", "<nil>"},
		{"null holder", "## one\n  code=a\n  notes=-\n  lead=-\n", "<nil>"},
		{"section", "## one\n  notes=-\n", "gcf: line 2, column 1: one.code" + absent},
		{"null", "## one\n  notes=-\n  code=-\n", "gcf: line 4, column 8: one.code" + null},
		{"nil must be said", "## one\n  code=a\n", "gcf: line 2, column 1: one.notes" + absent},
		{"absent cell", "## rows [2]{code,notes}\na|-\n~|-\n", "gcf: line 4, column 1: rows[1].code" + absent},
		{"embedded pointer", "## rows [2]{code,notes,card}\na|-|~\nb|-|visa\n", "gcf: line 4, column 1: rows[1].paid" + absent},
		{"path", "## rows [2]{code,notes,\"lead>name\",\"lead>age\"}\na|-|~|~\nb|-|Al|~\n", "gcf: line 4, column 1: rows[1].lead.age" + absent},
		{"attachment", "## rows [1]{code,notes,others}\n@0 a|-|^\n.others [1]{name}\n    Al\n", "gcf: line 5, column 5: rows[0].others[0].age" + absent},
		{"constant", "## rows [2]{code=-,notes}\n-\n-\n", "gcf: line 2, column 18: rows[0].code: 2 required members are missing or null: rows[].code (line 2)" + each},
		{"null element", "## rows [1]\n@0 =-\n", "gcf: line 3, column 5: rows[0].code: 2 required members are missing or null: rows[0].code (line 3), rows[0].notes (line 3)" + each},
		{"keyed table", "## by_name [2:]{key,notes}\nx|-\ny|-\n", "gcf: line 3, column 1: by_name.x.code: 2 required members are missing or null: by_name.*.code (lines 3, 4)" + each},
		{
			"column", "## rows [500]{notes}\n" + strings.Repeat("-\n", 500) + "## one\n  code=a\n",
			"gcf: line 503, column 1: one.notes: 501 required members are missing or null: one.notes (line 503), rows[].code (500 times: lines 3, 4, 5, 6, 7, …)" + each,
		},
	} {
		if got := decodeBookings(t, genericHeader+c.body); got != c.want {
			t.Errorf("%s:\n got: %s\nwant: %s", c.name, got, c.want)
		}
	}
	if got := decodeBookings(t, genericHeader+"## one\n  notes=-\n## rows [1]{cabin}\nx\n"); !strings.HasSuffix(got, "(type_mismatch)") {
		t.Errorf("a fault that stops the reader must come first: %s", got)
	}
	if got := decodeBookings(t, genericHeader+"## one\n  CODE=a\n  Notes=-\n", gcf.Lenient()); got != "<nil>" {
		t.Errorf("Lenient: %s", got)
	}
}

// Where encoding/json stands on version 2, this struct is read by name and not by place.
func TestRequiredMembersBesideTheRest(t *testing.T) {
	type open struct {
		Rest map[string]int `json:",embed"`
		ID   int            `json:"id" gcf:",required"`
		Lead Traveller      `json:"lead"`
	}
	err := gcf.Unmarshal([]byte(genericHeader+"## [3]\n@0 {}\n  id=1\n  lead=-\n@1 {}\n  other=2\n@2 =-\n"), new([]open))
	if problem := wantError(t, err, gcf.CodeMissingField).Problem; problem != "2 required members are missing or null: [].id (lines 6, 8)" {
		t.Error(problem)
	}
}

func TestTheListOfMissingMembersIsBounded(t *testing.T) {
	var fields []reflect.StructField
	for i := range 100 {
		fields = append(fields, reflect.StructField{Name: fmt.Sprint("F", i), Type: reflect.TypeFor[int](), Tag: `gcf:",required"`})
	}
	err := gcf.Unmarshal([]byte(genericHeader+"F0=1\n"), reflect.New(reflect.StructOf(fields)).Interface())
	if problem := wantError(t, err, gcf.CodeMissingField).Problem; !strings.HasPrefix(problem, "99 ") || !strings.HasSuffix(problem, "F40 (line 2), and 59 more") {
		t.Error(problem)
	}
}

func TestSalvageExcusesOnlyWhatMayHaveFollowed(t *testing.T) {
	const start = genericHeader + "## one\n  ## others [3]{name,age}\n  Al|1\n"
	if got := decodeBookings(t, start+"  Bo|2\n  C", gcf.Salvage()); !strings.HasSuffix(got, "(count_mismatch)") {
		t.Errorf("whole rows: %s", got)
	}
	if got := decodeBookings(t, start+"  Bo|~\n  C", gcf.Salvage()); !strings.Contains(got, "one.others[1].age: a required member") {
		t.Errorf("a row without a member: %s", got)
	}
}

func TestRowsStopAtOneThatLacksAMember(t *testing.T) {
	var names []string
	var last error
	for row, err := range gcf.Rows[travellerRow](strings.NewReader(genericHeader+"## t [3]{name,age}\nAl|1\n~|-\nCy|3\n"), "t") {
		names, last = append(names, row.Name), err
	}
	e := wantError(t, last, gcf.CodeMissingField)
	if len(names) != 2 || names[0] != "Al" || e.Path != "t[1].name" || !strings.HasSuffix(e.Problem, "name (line 4), age (line 4)") {
		t.Errorf("%q, %v", names, last)
	}
}

type keyedTraveller struct {
	Name string `json:"name" gcf:",key"`
	Age  int    `json:"age" gcf:",required"`
}

// laxTraveller is what a producer sends that does not know the requirements.
type laxTraveller struct {
	Name string `json:"name" gcf:",key"`
	Age  *int   `json:"age"`
}

func TestConsumersRefuseAValueThatLacksAMember(t *testing.T) {
	var rows []laxTraveller
	for i := range 30 {
		rows = append(rows, laxTraveller{fmt.Sprint("traveller", i), new(i)})
	}
	producer, consumer := delta.NewProducer[[]laxTraveller](), delta.NewConsumer[[]keyedTraveller]()
	apply := func() ([]byte, error) {
		data, err := producer.Respond(rows, consumer.Root())
		if err != nil {
			t.Fatal(err)
		}
		_, err = consumer.Apply(data)
		return data, err
	}
	if _, err := apply(); err != nil {
		t.Fatal(err)
	}
	root := consumer.Root()
	rows[7].Age = nil
	data, err := apply()
	if e := wantError(t, err, gcf.CodeMissingField); !bytes.Contains(data, []byte("delta=true")) || !strings.HasSuffix(e.Path, "].age") || consumer.Root() != root {
		t.Errorf("%v\n%s", err, data)
	}
	rows[9].Age = nil
	_, err = apply()
	if e := wantError(t, err, gcf.CodeMissingField); !strings.HasSuffix(e.Problem, ": [].age (2 times)") {
		t.Errorf("the lines of the rebuilt table are not those of the delta: %v", err)
	}
}

func TestARequiredMemberIsNeverOmitted(t *testing.T) {
	data, err := gcf.Marshal(struct {
		A int    `gcf:",omitempty,required"`
		B []bool `gcf:",required,omitzero"`
	}{})
	if string(data) != genericHeader+"A=0\nB=-\n" {
		t.Errorf("%s, %v", data, err)
	}
}

func TestAGraphRoleCannotBeRequired(t *testing.T) {
	_, err := gcf.Marshal(struct {
		Name string `gcf:",qname,required"`
	}{})
	if e, ok := errors.AsType[*gcf.Error](err); !ok || !strings.HasSuffix(e.Problem, "the role qname cannot be required") {
		t.Error(err)
	}
}

func TestDescriptionsGoByTheNamesOfReflection(t *testing.T) {
	path := reflect.TypeFor[Booking]().PkgPath()
	comments, constants := new(requiredSheet).GCFDescribe()
	wantComments := map[string]string{
		path + ".Booking.Code": "The code on the ticket.", path + ".Booking.Notes": "may be null", path + ".Payment.Paid": "when the money came",
	}
	wantConstants := map[string]map[string]any{path + ".Cabin": {"Economy": uint64(Economy), "First": uint64(First)}}
	if !reflect.DeepEqual(comments, wantComments) || !reflect.DeepEqual(constants, wantConstants) {
		t.Errorf("%q\n%v", comments, constants)
	}
}
