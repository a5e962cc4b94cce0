package parser

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/textio"
)

// outcome returns the value that p reads from a body, spelled out, or the error.
func outcome(p *Parser, c *config.Config, body string) (_ string, ok bool) {
	return payloadOutcome(p, c, header.GenericLine+body)
}

func payloadOutcome(p *Parser, c *config.Config, payload string) (_ string, ok bool) {
	p.Clear()
	var in textio.Text
	err := in.Open([]byte(payload), c)
	if err == nil {
		err = p.Parse(&in, c)
	}
	if err != nil {
		return fmt.Sprintf("%+v", *err), false
	}
	return spell(p, p.Values[p.Root]), true
}

func spell(p *Parser, v Value) string {
	if v.Kind < Object {
		return fmt.Sprintf("%d%q", v.Kind, p.Token(&v))
	}
	text := "("
	if v.Kind == Object {
		text += fmt.Sprintf("%q", p.Names(&v))
	}
	for _, member := range p.Members(&v) {
		text += spell(p, member)
	}
	return text + ")"
}

const everyLayout = `a=1
"b c"="x\"|y"
## s
  a=-
  "k\"ey"=true
  ## empty
## t [3]{id,k=1,"q=\"r"="a,}=b","u>v","u>w",o,"l l", z = last }
@0 1|2|3|^|^
.o {}
    a=text
."l l" [1]{x,y}
    1|"2"
@1 2|~|~|^|^
.o {}
."l l" [2]
    3|4
    5|6
@2 3|-|-|^|^
.o [2]: a,b
."l l" [0]
## m [2:]{key,x,y}
one|1|2
two|3|4
`

// damaged yields everyLayout with a few bytes changed.
func damaged(yield func(string) bool) {
	rng := rand.New(rand.NewPCG(3, 4))
	damage := []string{"", " ", "|", "\n", "\t", `"`, `\`, "^", "~", "#", "@", ".", "=", ",", "}", ">", "a", "0", `="v"`}
	for range 2000 {
		body := everyLayout
		for range rng.IntN(3) {
			at := rng.IntN(len(body) - 1)
			body = body[:at] + damage[rng.IntN(len(damage))] + body[at+rng.IntN(2):]
		}
		if !yield(body) {
			return
		}
	}
}

func TestEarlierPayloadsChangeNothing(t *testing.T) {
	shallow, narrow := *config.Default, *config.Default
	shallow.MaxDepth, narrow.MaxColumns = 1, 7
	used, valid := new(Parser), 0
	for body := range damaged {
		for _, c := range []*config.Config{config.Default, &shallow, &narrow} {
			got, ok := outcome(used, c, body)
			if want, _ := outcome(new(Parser), c, body); got != want {
				t.Fatalf("%q:\n got %s\nwant %s", body, got, want)
			}
			if ok {
				valid++
			}
		}
	}
	if valid < 600 {
		t.Errorf("only %d payloads were valid", valid)
	}
}

func TestAKnownHeaderIsCheckedAgainstTheKey(t *testing.T) {
	for _, table := range []string{"## [1]{@id,a}\nx|1\n", "## [1:]{@id,a}\nx|1\n"} {
		p := new(Parser)
		for _, field := range []string{" key=id", "", " key=id", " key=a"} {
			got, ok := payloadOutcome(p, config.Default, "GCF profile=generic"+field+"\n"+table)
			if ok != (field == " key=id") {
				t.Errorf("%q under %q: %s", table, field, got)
			}
		}
	}
}

func TestAKnownHeaderCostsTheSameQuota(t *testing.T) {
	const table = "[1]{\"a>b>c>d>e>f>g>h>i>j>k>l\"}\n1\n"
	const body = "## s " + table + "## t " + table
	used, c, refused := new(Parser), *config.Default, 0
	for c.MaxOutput = 8 << 10; c.MaxOutput > 0; c.MaxOutput -= 128 {
		got, ok := outcome(used, &c, body)
		if want, _ := outcome(new(Parser), &c, body); got != want {
			t.Fatalf("within %d bytes:\n got %s\nwant %s", c.MaxOutput, got, want)
		}
		if !ok {
			refused++
		}
	}
	if refused == 0 || refused == 64 {
		t.Errorf("%d of the 64 limits refused the payload", refused)
	}
}

// No fast path takes a value that ends in a carriage return.
func TestUsualLinesReadAsOthers(t *testing.T) {
	p := new(Parser)
	for body := range damaged {
		got, ok := outcome(p, config.Default, body)
		want, valid := outcome(p, config.Default, strings.ReplaceAll(body, "\n", "\r\n"))
		if ok != valid || ok && got != want {
			t.Fatalf("%q:\n got %s\nwant %s", body, got, want)
		}
	}
}

func TestEqualNamesShareAList(t *testing.T) {
	p := new(Parser)
	const body = "## a\n  x=1\n  y=2\n## b\n  x=3\n  y=4\n## c [1]{x,y=5}\n6\n## d [1]{\"e>x\",\"e>y\"}\n7|8\n## f [1]{g}\n@0 ^{x,y}\n9|10\n"
	for range 2 {
		if got, ok := outcome(p, config.Default, body); !ok {
			t.Fatal(got)
		}
		var lists [][]string
		for _, list := range p.NameLists {
			lists = append(lists, list.Names)
		}
		if got, want := fmt.Sprint(lists), "[[x y] [e] [g] [a b c d f]]"; got != want {
			t.Errorf("the name lists are %s, want %s", got, want)
		}
	}
}

func TestOtherConstantsNeedNoNewTable(t *testing.T) {
	p := new(Parser)
	outcome(p, config.Default, "## [1]{a,k=1}\nx\n")
	size := p.tables.size
	got, _ := outcome(p, config.Default, "## [1]{a,k=\"t,wo\"}\ny\n")
	if want := `((["a" "k"]2"y"2"t,wo"))`; got != want || p.tables.size != size || size == 0 {
		t.Errorf("got %s and %d bytes of tables, want %s and %d", got, p.tables.size, want, size)
	}
}

func TestKeptMemoryIsBounded(t *testing.T) {
	p := new(Parser)
	for i := range 4000 {
		got, _ := outcome(p, config.Default, fmt.Sprintf("## t [1]{a%d,b}\n1|2\n", i))
		if want := fmt.Sprintf(`(["t"]((["a%d" "b"]4"1"4"2")))`, i); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
	lists := 0
	for _, bucket := range p.lists.byHash {
		lists += len(bucket)
	}
	if tables := len(p.tables.byOutline); tables > cacheSize/tableSize || lists > listsSize/listSize {
		t.Errorf("%d tables and %d name lists are kept", tables, lists)
	}
}
