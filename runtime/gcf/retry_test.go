package gcf_test

import (
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// A model that has seen no Go gets these messages for its second try.
func TestAMessageSaysWhatToWriteInstead(t *testing.T) {
	type item struct {
		SKU  string   `json:"sku"`
		Qty  uint8    `json:"qty"`
		Tags []string `json:"tags"`
	}
	type order struct {
		ID    int           `json:"id"`
		Name  string        `json:"name"`
		Paid  bool          `json:"paid"`
		Total float64       `json:"total"`
		At    time.Time     `json:"at"`
		Items []item        `json:"items"`
		Gift  *item         `json:"gift"`
		ByDay map[int32]int `json:"by_day"`
		Seal  []byte        `json:"seal"`
		From  netip.Addr    `json:"from"`
		Big   int64         `json:"big,string"`
	}
	for body, want := range map[string]string{
		"## items [1]{sku,qty}\na|1\nb|2":    "there are more; make the number in brackets count them all",
		"## items [1]{sku,qty}\na|x|1":       "quote a string that holds a |",
		"## items [1]{sku,qty}\na":           "write ~ for an absent value",
		"## items [1]{sku,qty}\na|":          `cannot decode "" into an integer; write - for null`,
		"## items [1]{sku,qty}\na|300":       "300 is out of range; write an integer from 0 to 255",
		"## items [1]{sku,tags}\na|x,y":      "into an array; in a row, start the line with @N and put ^ in the cell",
		"## items [1]{sku,tags}\n@0 a|^":     `write one there, as in ".name [2]: a,b"`,
		"## gift\n  tags=x,y":                `into an array; write it as in "name[2]: a,b"`,
		"## gift\n  size=1":                  "gift.size: the object has no member of this name; leave it out, or use one of sku, qty, tags (",
		"gift=a":                             `into an object; write "## name"`,
		"## [1]{id}\n1":                      "cannot decode an array into an object; write the members of an object as key=value lines",
		"## name\n  a=1":                     "cannot decode an object into a string",
		"## by_day\n  monday=1":              `the key "monday" into an integer of 32 bits`,
		"id=1,200":                           "into an integer; write only digits",
		"id=null":                            "write - for null",
		"id=1\nid=2":                         "write each member once",
		"paid=yes":                           "into a boolean; write true or false",
		"total=3 EUR":                        "into a number; write only digits and a point",
		"at=2024-01-01":                      "into a time; write it in RFC 3339 form, as in 2006-01-02T15:04:05Z",
		"seal=hello!":                        "into bytes; write them in base64",
		"from=1":                             "into a string in quotes",
		"big=1":                              `into a number in quotes, as in "12"`,
		"name=\"a \"b\" c\"":                 `write a quote inside it as \"`,
		"name=\"first\nsecond\"":             `end it on the same line, and write a line break as \n`,
		"name=first\nand the second of them": `with \n in a quoted string for a line break`,
	} {
		err := gcf.Unmarshal([]byte("GCF profile=generic\n"+body+"\n"), new(order), gcf.DisallowUnknownFields())
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q:\n got: %v\nwant: %s", body, err, want)
		}
	}
}
