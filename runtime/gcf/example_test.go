package gcf_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// show prints a payload or the reason that there is none.
func show(data []byte, err error) {
	if err != nil {
		fmt.Println(err)
	}
	fmt.Print(string(data))
}

func ExampleMarshal() {
	type User struct {
		ID    int64  `json:"id"`
		Name  string `json:"name"`
		Team  string `json:"team,omitempty"`
		Token string `json:"token" gcf:"-"`
	}
	show(gcf.Marshal(map[string]any{
		"total": 2,
		"users": []User{{1, "Ada", "core", "s3cret"}, {2, "Lin", "", "s3cret"}},
	}))
	// Output:
	// GCF profile=generic
	// total=2
	// ## users [2]{id,name,team}
	// 1|Ada|core
	// 2|Lin|~
}

func ExampleUnmarshal() {
	var files []struct {
		Path  string `json:"path"`
		Lines int    `json:"lines"`
	}
	err := gcf.Unmarshal([]byte(`GCF profile=generic
## [2]{path,lines}
main.go|120
go.mod|5
`), &files)
	fmt.Println(files, err)
	// Output: [{main.go 120} {go.mod 5}] <nil>
}

func ExampleFromJSON() {
	show(gcf.FromJSON([]byte(`[{"id":1,"at":{"x":3,"y":4}},{"id":2,"at":{"x":5,"y":6}}]`)))
	// Output:
	// GCF profile=generic
	// ## [2]{id,"at>x","at>y"}
	// 1|3|4
	// 2|5|6
}

func ExampleToJSON() {
	show(gcf.ToJSON([]byte("GCF profile=generic\nid=9007199254740993\ntags[2]: a,b\n")))
	// Output: {"id":9007199254740993,"tags":["a","b"]}
}

func ExampleSpec35() {
	rows := []struct{ ID, Shard int }{{1, 7}, {2, 7}}
	show(gcf.Marshal(rows))
	show(gcf.Marshal(rows, gcf.Spec35()))
	// Output:
	// GCF profile=generic
	// ## [2]{ID,Shard=7}
	// 1
	// 2
	// GCF profile=generic
	// ## [2]{ID,Shard}
	// 1|7
	// 2|7
}

func ExampleNoFlatten() {
	show(gcf.FromJSON([]byte(`[{"id":1,"at":{"x":3}},{"id":2,"at":{"x":5}}]`), gcf.NoFlatten()))
	// Output:
	// GCF profile=generic
	// ## [2]{id,at}
	// @0 1|^
	// .at {}
	//     x=3
	// @1 2|^
	// .at {}
	//     x=5
}

func ExampleDisallowUnknownFields() {
	var v struct{ Name string }
	err := gcf.Unmarshal([]byte("GCF profile=generic\nName=Ada\nAge=36\n"), &v, gcf.DisallowUnknownFields())
	if e, ok := errors.AsType[*gcf.Error](err); ok {
		fmt.Println(e.Code, "on line", e.Line)
	}
	// Output: unknown_field on line 3
}

func ExampleError() {
	var v struct{ Lines []int }
	err := gcf.Unmarshal([]byte("GCF profile=generic\nLines[2]: 4,ten\n"), &v)
	if e, ok := errors.AsType[*gcf.Error](err); ok {
		fmt.Println(e.Code, e.Line, e.Column, e.Path)
	}
	// Output: type_mismatch 2 13 Lines[1]
}

func Example() {
	type Order struct{ ID, Qty int }
	orders := []Order{{1, 2}, {2, 5}}
	var result struct {
		Orders []Order `json:"orders"`
	}

	out, err := gcf.Marshal(map[string]any{"orders": orders})
	if err != nil {
		log.Fatal(err)
	}
	err = gcf.Unmarshal(out, &result, gcf.DisallowUnknownFields())

	fmt.Println(result, err)
	show(gcf.ToJSON(out))
	// Output:
	// {[{1 2} {2 5}]} <nil>
	// {"orders":[{"ID":1,"Qty":2},{"ID":2,"Qty":5}]}
}
