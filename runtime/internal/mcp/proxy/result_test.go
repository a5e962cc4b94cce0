package proxy_test

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/mcp/proxy"
	"github.com/gcfgen/gcfgen/runtime/internal/mcp/reply"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

const pageBytes = 900

var budget = mcptool.DefaultBudget(pageBytes, func(text []byte) int { return len(text) })

// server returns the result of a request.
type server func(request string) (result string)

// proxied returns a server with a relay in front of it.
func proxied(t *testing.T, behind server, opts ...mcptool.Option) server {
	converter, err := reply.NewConverter[*proxy.Relay](opts, nil)
	if err != nil {
		t.Fatal(err)
	}
	var client strings.Builder
	relay := proxy.New(converter, &client)
	t.Cleanup(relay.Close)
	return func(request string) string {
		var passed strings.Builder
		client.Reset()
		err := relay.Requests(t.Context(), &passed, strings.NewReader(request))
		if err == nil && passed.Len() > 0 {
			err = relay.Responses(strings.NewReader(`{"id":1,"result":` + behind(passed.String()) + `}`))
		}
		var response struct{ Result json.RawMessage }
		if err != nil || json.Unmarshal([]byte(client.String()), &response) != nil {
			t.Fatalf("got %s, %v", &client, err)
		}
		return string(response.Result)
	}
}

// returning is a server with the one tool t.
func returning(result string) server {
	return func(request string) string {
		if strings.Contains(request, "tools/list") {
			return `{"tools":[{"name":"t","inputSchema":{"type":"object"},"outputSchema":{}}]}`
		}
		return result
	}
}

type result struct {
	Content []struct {
		Text        string
		Annotations struct{ Audience []string }
		Meta        map[string]int `json:"_meta"`
	}
	StructuredContent json.RawMessage
	IsError           bool
}

func (r result) texts() (texts []string) {
	for _, block := range r.Content {
		texts = append(texts, block.Text)
	}
	return texts
}

func (r result) text() string { return strings.Join(r.texts(), "") }

func (s server) list() string { return s(`{"id":1,"method":"tools/list"}`) }

func (s server) call(tool, arguments string) (r result) {
	s.list()
	if err := json.Unmarshal([]byte(s(`{"id":1,"method":"tools/call","params":{"name":"`+tool+`","arguments":`+arguments+`}}`)), &r); err != nil {
		panic(err)
	}
	return r
}

func quoted(text string) string {
	data, _ := json.Marshal(text)
	return string(data)
}

func block(text string, members ...string) string {
	return `{` + strings.Join(append(members, `"type":"text","text":`+quoted(text)), ",") + `}`
}

func content(blocks ...string) string { return `{"content":[` + strings.Join(blocks, ",") + `]}` }

func both(structured string, blocks ...string) string {
	return `{"structuredContent":` + structured + "," + content(blocks...)[1:]
}

func rows(n int) string {
	all := make([]string, n)
	for i := range all {
		all[i] = fmt.Sprintf(`{"id":%d,"name":"row-%d-","secret":"hush"}`, i, i)
	}
	return "[" + strings.Join(all, ",") + "]"
}

func TestStructuredContentIsSentOnlyIfItSaysMore(t *testing.T) {
	const image = `{"type":"image","data":"iVBORw0K","mimeType":"image/png"}`
	for _, c := range []struct {
		structured string
		blocks     []string
		added      int
	}{
		{`{"content":"a file"}`, []string{block("a file")}, 0},
		{`{"content":` + quoted(rows(9)) + `}`, []string{block(rows(9))}, 0},
		{`{"content":"cut \ud83d"}`, []string{`{"type":"text","text":"cut \ud83d"}`}, 0},
		{`{"entities":` + rows(9) + `}`, []string{block("Created:"), block(rows(9))}, 0},
		{`{"content":[` + image + `]}`, []string{image}, 0},
		{`{"content":[` + block("A cat.") + "," + image + `]}`, []string{block("A cat."), image}, 0},
		{`{"result":[{"_meta":null,` + image[1:] + `]}`, []string{block("A cat."), image}, 0},
		{image, []string{image}, 0},
		{`{}`, []string{image}, 0},
		{`{"content":[` + strings.Replace(image, "0K", "0L", 1) + `]}`, []string{image}, 1},
		{`{"content":[` + image + `],"path":"a.png"}`, []string{image}, 1},
		{`{"entities":[]}`, []string{image}, 1},
		{`{"failed":["b"]}`, []string{block("a"), block("b")}, 1},
	} {
		got := proxied(t, returning(both(c.structured, c.blocks...))).call("t", "{}")
		if len(got.Content) != len(c.blocks)+c.added || got.StructuredContent != nil {
			t.Errorf("%.80s: got %q", c.structured, got.texts())
		}
	}
}

func TestTokensBeforeAreThoseOfTheServersContent(t *testing.T) {
	for own, want := range map[string]string{both(rows(9), block("Found 9.")): "Found 9.", both(rows(9)): rows(9)} {
		var before int
		proxied(t, returning(own), mcptool.OnConvert(func(_ context.Context, _ string, was, _ int) { before = was })).call("t", "{}")
		if before != gcf.EstimateTokens([]byte(want)) {
			t.Errorf("got %d; want the tokens of %s", before, want)
		}
	}
}

func TestOddCharactersBypassNothing(t *testing.T) {
	for odd, whole := range map[string]bool{`\ufffd`: true, "\ufffd": true, `\ud83d\ude00\ufffd`: true, `\ud83d`: false, `\ude00\ufffd`: false, `\\ud83d`: false, "\xff": false} {
		own := returning(strings.Replace(content(block(rows(200))), "row-0-", odd, 1))
		const call = `{"id":1,"method":"tools/call","params":{"name":"t"}}`
		if got := proxied(t, own)(call); strings.Contains(got, "GCF ") != whole || !whole && got != own(call) {
			t.Errorf("%q: got %.120s", odd, got)
		}
		if got := proxied(t, own, budget).call("t", "{}").text(); len(got) > pageBytes+len("\ufffd\ufffd") || !strings.Contains(got, "row-1-") {
			t.Errorf("%q under a budget: got %d bytes: %.120s", odd, len(got), got)
		}
		if got := proxied(t, own, mcptool.Encoding(gcf.Without("secret"))).call("t", "{}").text(); strings.Contains(got, "hush") || !strings.Contains(got, "\ufffd") {
			t.Errorf("%q under a selection: got %.120s", odd, got)
		}
	}
}

func TestAPathNeedMatchOnlyInSomeBlock(t *testing.T) {
	own := returning(content(block(`{"id":1,"body":"x"}`), block(`{"id":2,"owner":"ann","body":"y"}`), block(`{"body":"z"}`), block("Done.")))
	for name, selecting := range map[string]func(paths ...string) result{
		"the server's": func(paths ...string) result {
			return proxied(t, own, mcptool.Encoding(gcf.Fields(paths...))).call("t", "{}")
		},
		"the model's": func(paths ...string) result {
			return proxied(t, own, mcptool.FieldsArgument()).call("t", `{"fields":"`+strings.Join(paths, ",")+`"}`)
		},
	} {
		if got := selecting("id", "owner").texts(); !slices.Equal(got, []string{`{"id":1}`, `{"id":2,"owner":"ann"}`, `{}`, "Done."}) {
			t.Errorf("%s: got %q", name, got)
		}
		if got := selecting("owner", "title"); !got.IsError || !strings.Contains(got.text(), `"title" matches nothing`) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestFieldsMayBeAListInAString(t *testing.T) {
	s := proxied(t, returning(content(block(`{"id":1,"name":"a","body":"x"}`))), mcptool.FieldsArgument())
	if got := s.call("t", `{"fields":`+quoted(` ["id", "name"]`)+`}`).text(); got != `{"id":1,"name":"a"}` {
		t.Errorf("got %s", got)
	}
}

func TestSelectionTakesTheLastOfARepeatedKey(t *testing.T) {
	own := returning(content(block(`[{"id":1,"secret":"a","id":25000000000000000001,"secret":"b"}]`)))
	if got := proxied(t, own, mcptool.Encoding(gcf.Without("secret"))).call("t", "{}").text(); got != `[{"id":25000000000000000001}]` {
		t.Errorf("got %s", got)
	}
}

func TestSwitchKeepsStructuredContentBesideAddedArguments(t *testing.T) {
	s := proxied(t, returning(both(rows(9), block("Found 9."))), mcptool.JSON(), mcptool.Deltas(), mcptool.FormatArgument())
	if got := s.call("t", `{"pack_root":"old"}`); got.text() != "Found 9." || string(got.StructuredContent) != rows(9) || !strings.Contains(s.list(), "outputSchema") {
		t.Errorf("got %+v, and the list %s", got, s.list())
	}
}

const forUser = `"annotations":{"audience":["user"]}`

func TestBudgetMergesOnlyBlocksThatAreLabelledAlike(t *testing.T) {
	private, public := strings.Repeat("private ", 100), strings.Repeat("public ", 200)
	own := content(block(private, forUser), block(public), block("Note.", `"_meta":{"n":1}`), block(private, forUser), block(public))
	got := proxied(t, returning(own), budget).call("t", "{}")
	if len(got.Content) != 3 || len(got.text()) > pageBytes {
		t.Fatalf("got %+v", got)
	}
	for _, b := range got.Content {
		if strings.Contains(b.Text, "private") != (b.Annotations.Audience != nil) || (b.Text == "Note.") != (b.Meta != nil) {
			t.Errorf("got %+v", b)
		}
	}
}

func TestBudgetKeepsAudiencesApartAmongManyLabels(t *testing.T) {
	var blocks []string
	for i := range 50 {
		meta := fmt.Sprintf(`"_meta":{"n":%d}`, i)
		blocks = append(blocks, block("a private line of text", forUser, meta), block("a public line of more text", meta))
	}
	got := proxied(t, returning(content(blocks...)), budget).call("t", "{}")
	if len(got.Content) != 2 || len(got.text()) > pageBytes {
		t.Fatalf("got %+v", got)
	}
	for _, b := range got.Content {
		if private := b.Annotations.Audience != nil; strings.Contains(b.Text, "private") != private || strings.Contains(b.Text, "public") == private {
			t.Errorf("got %+v", b)
		}
	}
}

func TestNestedBudgetsLoseNoRow(t *testing.T) {
	const n = 400
	handle, note := regexp.MustCompile(`with handle ([\w-]+)`), regexp.MustCompile(`\n\[Cut to fit:.*`)
	for _, inner := range []int{pageBytes / 2, pageBytes * 3} {
		limit := mcptool.DefaultBudget(inner, func(text []byte) int { return len(text) })
		s := proxied(t, proxied(t, returning(content(block(rows(n)))), limit), budget)
		if list := s.list(); strings.Count(list, reply.PageTool) != 1 {
			t.Errorf("got the list %s", list)
		}
		all := ""
		for pages := []result{s.call("t", "{}")}; len(pages) > 0; pages = pages[1:] {
			page := pages[0].text()
			if pages[0].IsError || len(page) > pageBytes {
				t.Fatalf("within %d bytes: got %s", inner, page)
			}
			all += note.ReplaceAllString(page, "") + "\n"
			for _, found := range handle.FindAllStringSubmatch(page, -1) {
				pages = append(pages, s.call(reply.PageTool, `{"handle":"`+found[1]+`"}`))
			}
		}
		if got := strings.Count(all, "row-"); got != n {
			t.Errorf("within %d bytes: got %d rows", inner, got)
		}
	}
}

func TestSelectionKeepsTheLineOfAServersCut(t *testing.T) {
	const line = "Cut to fit: 9 of 40 rows; read on with handle h-9"
	page := returning(content(block(`{"_cut":` + quoted(line) + `,"items":` + rows(9) + `}`)))
	for name, opts := range map[string][]mcptool.Option{
		"fields":  {mcptool.Encoding(gcf.Fields("items.id", "items.name"))},
		"without": {mcptool.Encoding(gcf.Without("items.secret"))},
		"deltas":  {mcptool.Encoding(gcf.Fields("items.id", "items.name")), mcptool.Deltas()},
	} {
		got := proxied(t, page, opts...).call("t", "{}").text()
		if strings.Count(got, line) != 1 || strings.Count(got, "row-") != 9 || strings.Contains(got, "hush") {
			t.Errorf("%s: got %s", name, got)
		}
	}
}
