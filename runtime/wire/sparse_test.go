package wire_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

//go:generate go tool gcfgen
type (
	tickets []ticket

	// schedule has a field for each way to come by the JSON methods of a time, or only to seem to.
	schedule struct {
		Plain   stamp
		Deep    deepStamp
		Own     ownStamp
		Above   aboveOwn
		Pointer pointerStamp
		Generic genericStamp[int]
		Defined definedStamp
	}

	stamps []stamp
)

// ticket has enough optional fields for a switch, and a nested struct with some of the same names.
type ticket struct {
	ID     int        `json:"id"`
	Title  *string    `json:"title,omitempty"`
	Body   *string    `json:"body,omitempty"`
	Votes  *int8      `json:"votes,omitempty"`
	Score  *float64   `json:"score,omitempty"`
	Locked *bool      `json:"locked,omitempty"`
	Opened *stamp     `json:"opened,omitempty"`
	Closed *time.Time `json:"closed,omitempty"`
	Parent *parent    `json:"parent,omitempty"`
}

type parent struct {
	Parent int `json:"parent"`
	ID     int `json:"id"`
}

type (
	stamp     struct{ time.Time }
	deepStamp struct {
		Lost int
		stamp
	}
	ownStamp            struct{ time.Time }
	aboveOwn            struct{ ownStamp }
	pointerStamp        struct{ *time.Time }
	genericStamp[T any] struct{ time.Time }
	definedStamp        ownStamp
)

func (s ownStamp) MarshalJSON() ([]byte, error) { return json.Marshal(s.Unix()) }

func (s *ownStamp) UnmarshalJSON(data []byte) error {
	var seconds int64
	err := json.Unmarshal(data, &seconds)
	s.Time = time.Unix(seconds, 0).UTC()
	return err
}

func (genericStamp[T]) MarshalJSON() ([]byte, error) { return []byte(`"hidden"`), nil }
func (genericStamp[T]) UnmarshalJSON([]byte) error   { return nil }

// These have no generated code, so the walker takes them.
type (
	walkedTickets  tickets
	walkedSchedule schedule
	walkedStamps   stamps
)

func scheduleAt(at time.Time) schedule {
	return schedule{
		stamp{at}, deepStamp{1, stamp{at}}, ownStamp{at}, aboveOwn{ownStamp{at}},
		pointerStamp{&at}, genericStamp[int]{at}, definedStamp{at},
	}
}

func TestEmbeddedTimesHoldTheLaw(t *testing.T) {
	usual := time.Date(2026, 3, 1, 9, 30, 0, 0, time.UTC)
	for _, at := range []time.Time{usual, {}, usual.Add(time.Millisecond), usual.In(time.FixedZone("", -8*3600))} {
		v := scheduleAt(at)
		asJSON, err := json.Marshal(&v)
		if err != nil {
			t.Fatal(err)
		}
		want, err := gcf.FromJSON(asJSON)
		if err != nil {
			t.Fatal(err)
		}
		wantBack, generated, walked := scheduleAt(time.Time{}), scheduleAt(time.Time{}), scheduleAt(time.Time{})
		if err := errors.Join(json.Unmarshal(asJSON, &wantBack), generated.UnmarshalGCF(want), gcf.Unmarshal(want, (*walkedSchedule)(&walked))); err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(generated, wantBack) || !reflect.DeepEqual(walked, wantBack) {
			t.Errorf("generated code read %+v\nthe walker %+v\nwant %+v", generated, walked, wantBack)
		}
		for _, v := range []any{&v, (*walkedSchedule)(&v)} {
			if got := marshal(t, v); !bytes.Equal(got, want) {
				t.Errorf("%T wrote\n%s\nwant\n%s", v, got, want)
			}
		}
	}
}

func TestBadEmbeddedTimesFailInTheirMethod(t *testing.T) {
	far, east := stamps{{time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC)}}, stamps{{time.Unix(0, 0).In(time.FixedZone("", 24*3600))}}
	_, farErr := far.MarshalGCF()
	_, eastErr := gcf.Marshal(walkedStamps(east))
	for _, err := range []error{farErr, eastErr, far.UnmarshalGCF([]byte("GCF profile=generic\n## [1]: noon\n"))} {
		if got, ok := errors.AsType[*gcf.Error](err); !ok || got.Code != fault.Marshaler {
			t.Errorf("got %v, want the error of a marshaler", err)
		}
	}
}

// A pool may drop what it holds, so these tests allow a few allocations, but far fewer than one for each row.
const manyRows, fewAllocations = 1000, 200

func TestEmbeddedTimesAreWrittenWithoutAllocating(t *testing.T) {
	v := make(stamps, manyRows)
	for i := range v {
		v[i].Time = time.Unix(int64(i), int64(i%2))
	}
	for _, v := range []any{&v, (*walkedStamps)(&v)} {
		if n := testing.AllocsPerRun(5, func() { marshal(t, v) }); n > fewAllocations {
			t.Errorf("%T: %v allocations", v, n)
		}
	}
}

func TestPointersShareAllocationsButNotValues(t *testing.T) {
	want := make(tickets, manyRows)
	for i := range want {
		at := time.Unix(int64(i), 0).UTC()
		want[i] = ticket{i, new(fmt.Sprint("t", i)), new(strings.Repeat("line\n", 30+i%7)), new(int8(i)), new(float64(i)), new(i%2 == 0), &stamp{at}, &at, nil}
	}
	data := marshal(t, &want)
	var got tickets
	for _, target := range []any{&got, (*walkedTickets)(&got)} {
		n := testing.AllocsPerRun(5, func() {
			got = nil
			if err := gcf.Unmarshal(data, target); err != nil {
				t.Fatal(err)
			}
		})
		if n > fewAllocations || !reflect.DeepEqual(got, want) {
			t.Errorf("%T: %v allocations; equal: %v", target, n, reflect.DeepEqual(got, want))
		}
	}
}

func TestSparseStructsReadAsTheWalkerDoes(t *testing.T) {
	// Enough rows that are mostly constants are packed.
	packed := "## [30000]{locked=true,x=1,title=t,votes}\n" + strings.Repeat("1\n", 29999)
	for _, tt := range []struct{ name, body, path string }{
		{"in order", "## [2]{id,body,locked}\n1|a|~\n2|-|true", ""},
		{"out of order, with a stranger", "## [1]{locked,x,title,id}\ntrue|0|a|1", ""},
		{"empty and null", "## [2]\n@0 {}\n@1 =-", ""},
		{"packed", packed + "2", ""},
		{"fault in order", "## [1]{id,votes}\n1|300", "[0].votes"},
		{"two faults out of order", "## [1]{locked,x,votes}\n7|0|300", "[0].votes"},
		{"fault in a stranger", "## [1]{id,x}\n1|1e999", "[0].x"},
		{"fault in a packed row", packed + "300", "[29999].votes"},
		{"not an object", "## [1]: 5", "[0]"},
		{"one name list for two shapes", "## [1]\n@0 {}\n  id=1\n  ## parent\n    id=x\n    parent=2", "[0].parent.id"},
	} {
		for _, opts := range [][]gcf.Option{nil, {gcf.Lenient()}} {
			data := []byte("GCF profile=generic\n" + tt.body + "\n")
			var got, want tickets
			err, wantErr := gcf.Unmarshal(data, &got, opts...), gcf.Unmarshal(data, (*walkedTickets)(&want), opts...)
			if fmt.Sprint(err) != fmt.Sprint(wantErr) || !reflect.DeepEqual(got, want) {
				t.Errorf("%s: the walker differs: %v, against %v", tt.name, wantErr, err)
			}
			if opts != nil && strings.Contains(tt.body, ",x") {
				continue // Lenient refuses the stranger
			}
			if located, failed := errors.AsType[*gcf.Error](err); failed != (tt.path != "") || failed && located.Path != tt.path {
				t.Errorf("%s: got %v, want a fault at %q", tt.name, err, tt.path)
			}
		}
	}
}
