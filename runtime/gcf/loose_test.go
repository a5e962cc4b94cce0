package gcf_test

import "testing"

func TestSharedSchemaOfALooseField(t *testing.T) {
	checkLayouts(t, []layoutCase{{
		"declared once", `[{"c":1,"a>b":[{"x":1}]},{"c":2,"a>b":[{"x":2}]},{"c":3,"a>b":null}]`,
		`## [3]{c}⏎@0 1⏎."a>b" [1]{x}⏎    1⏎@1 2⏎."a>b" [1]⏎    2⏎@2 3⏎."a>b" =-`,
	}})
}
