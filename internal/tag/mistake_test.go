package tag

import (
	"reflect"
	"strings"
	"testing"
)

func TestMistake(t *testing.T) {
	for raw, want := range map[reflect.StructTag]string{
		``:                          "",
		`json:"a" gcf:"-"`:          "",
		`gcf:"-,"`:                  "",
		`gcf:"omitempty,"`:          "",
		`gcf:"required,omitempty"`:  "",
		`mygcf:"a" gcf:"b"`:         "",
		`doc:"see \" gcf:" gcf:"b"`: "",
		`not a tag`:                 "",
		`json:"a",gcf:"-"`:          "malformed",
		`json:a gcf:"-"`:            "malformed",
		`gcf: "-"`:                  "malformed",
		`gcf:-`:                     "malformed",
		`gcf:"a" gcf:"-"`:           "malformed",
		`gcf:"-,omitempty"`:         "to hide it",
		`gcf:"omitempty"`:           `gcf:",omitempty"`,
		`gcf:"omitzero,string"`:     `gcf:",omitzero,string"`,
	} {
		err := Mistake("Required", raw)
		if (err != nil) != (want != "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", raw, err, want)
		}
	}
	if Mistake("Age", `gcf:"required"`) == nil {
		t.Error("Age is renamed to required")
	}
}
