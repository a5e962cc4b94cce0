package gcf_test

import (
	"errors"
	"fmt"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

func ExampleError_place() {
	var rows []Stock
	err := gcf.Unmarshal([]byte("GCF profile=generic\n## [2]{sku,qty}\na1|4\nb2|ten\n"), &rows)
	if fault, ok := errors.AsType[*gcf.Error](err); ok {
		fmt.Println(fault.Code, fault.Line, fault.Path)
	}
	fmt.Println(err)
	// Output:
	// type_mismatch 4 [1].qty
	// gcf: line 4, column 4: [1].qty: cannot decode "ten" into an integer; write only digits, as in 1200 (type_mismatch)
}
