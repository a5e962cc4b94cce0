package mcpwire_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/mcpwire"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

const bytesOfPage = 900

var budget = mcptool.DefaultBudget(bytesOfPage, func(text []byte) int { return len(text) })

// server returns the result of a request.
type server func(request string) (result string)

// proxied returns a server with a relay in front of it.
func proxied(t *testing.T, behind server, opts ...mcptool.Option) server {
	relay, err := mcptool.Proxy(opts...)
	if err != nil {
		t.Fatal(err)
	}
	client, toClient := net.Pipe()
	toServer, own := net.Pipe()
	t.Cleanup(func() { _ = client.Close() })
	go func() { _ = relay(t.Context(), toClient, toServer) }()
	go func() {
		defer func() { _ = own.Close() }()
		for passed := bufio.NewReader(own); ; {
			request, err := passed.ReadString('\n')
			if err != nil {
				return
			}
			fmt.Fprintln(own, `{"id":1,"result":`+behind(strings.TrimSpace(request))+`}`)
		}
	}()
	sent := bufio.NewReader(client)
	return func(request string) string {
		fmt.Fprintln(client, request)
		response, err := sent.ReadString('\n')
		if err != nil {
			t.Fatalf("got %s, %v", response, err)
		}
		return mcpwire.Split(strings.TrimSpace(response)).Get("result")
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

func TestStructuredContentGoesOnlyIfItRepeatsTheText(t *testing.T) {
	for own, repeats := range map[string]bool{
		both(`{"content":"a file"}`, block("a file")):                           true,
		both(`{"content":`+quoted(rows(9))+`}`, block(rows(9))):                 true,
		both(`{"content":"cut \ud83d"}`, `{"type":"text","text":"cut \ud83d"}`): true,
		both(`{"entities":`+rows(9)+`}`, block("Created:"), block(rows(9))):     true,
		both(`{}`, block("Done.")):                                              true,
		both(`{"entities":[]}`, `{"type":"image","data":"iVBORw0K"}`):           false,
		both(`{"failed": ["b"]}`, block(rows(9))):                               false,
	} {
		got := proxied(t, returning(own))(callOfT)
		if repeats && strings.Contains(got, "structuredContent") || !repeats && got != own {
			t.Errorf("%.80s: got %s", own, got)
		}
	}
}

const callOfT = `{"id":1,"method":"tools/call","params":{"name":"t"}}`

func TestAppsPassThrough(t *testing.T) {
	own := both(rows(200), block(rows(200)))
	for _, meta := range []string{`{"ui":{"resourceUri":"ui://a"}}`, `{"ui/resourceUri":"ui://a"}`, `{"openai/outputTemplate":"ui://a"}`} {
		list := `{"tools":[{"name":"t","inputSchema":{},"outputSchema":{},"_meta":` + meta + `}]}`
		s := proxied(t, func(request string) string {
			if request == callOfT {
				return own
			}
			return list
		}, mcptool.FieldsArgument())
		if gotList, got := s.list(), s(callOfT); gotList != list || got != own {
			t.Errorf("got %s\nand %.200s", gotList, got)
		}
		marked := `{"_meta":` + meta + "," + own[1:]
		if got := proxied(t, returning(marked))(callOfT); got != marked {
			t.Errorf("without a list: got %.200s", got)
		}
	}
}

func TestPrimerJoinsTheInstructionsOnce(t *testing.T) {
	for _, method := range []string{"initialize", "server/discover"} {
		s := proxied(t, proxied(t, returning(`{"instructions":"Be brief."}`)), mcptool.ForTool("t", mcptool.Deltas()))
		want := `{"instructions":` + mcpwire.Marshal("Be brief.\n\n"+mcptool.Primer(mcptool.Deltas())) + `}`
		if got := s(`{"id":1,"method":"` + method + `"}`); got != want {
			t.Errorf("got %s", got)
		}
	}
}

func TestBudgetCoversErrorsAndResources(t *testing.T) {
	trace := strings.Repeat("  at handler (server.js:10)\n", 500)
	resource := func(text string) string {
		return `{"type":"resource","resource":{"uri":"file:///a.json","text":` + quoted(text) + `}}`
	}
	for own, want := range map[string]string{
		`{"isError":true,` + content(block(trace))[1:]:             `"isError":true`,
		content(resource(rows(200))):                               `"uri":"file:///a.json","text":"[{`,
		content(slices.Repeat([]string{resource(rows(5))}, 50)...): `file:///a.json`,
	} {
		if got := proxied(t, returning(own), budget)(callOfT); len(got) > 2*bytesOfPage || !strings.Contains(got, want) || !strings.Contains(got, mcpwire.PageTool) {
			t.Errorf("got %.2000s", got)
		}
	}
}

func TestTaskFromBeforeARestartIsHeldToTheSelection(t *testing.T) {
	const fetch = `{"id":1,"method":"tasks/result","params":{"taskId":"old"}}`
	own, without := returning(both(rows(9), block(rows(9)))), mcptool.Encoding(gcf.Without("secret"))
	for want, opt := range map[string]mcptool.Option{"row-8-": without, `"isError":true`: mcptool.ForTool("t", without)} {
		if got := proxied(t, own, opt)(fetch); strings.Contains(got, "hush") || !strings.Contains(got, want) {
			t.Errorf("got %s", got)
		}
	}
}

func TestTaskFromBeforeARestartLosesTheCopyInAString(t *testing.T) {
	copied, _ := json.Marshal(map[string]string{"content": rows(9)})
	s := proxied(t, returning(both(string(copied), block(rows(9)))), mcptool.Encoding(gcf.Without("secret")))
	if got := s(`{"id":1,"method":"tasks/result","params":{"taskId":"old"}}`); strings.Contains(got, "hush") || !strings.Contains(got, "row-8-") {
		t.Errorf("got %s", got)
	}
}

func TestListInPages(t *testing.T) {
	var warnings strings.Builder
	defer log.SetOutput(log.Writer())
	log.SetOutput(&warnings)
	s := proxied(t, func(request string) string {
		if strings.Contains(request, "cursor") {
			return `{"tools":[{"name":"second"}]}`
		}
		return `{"tools":[{"name":"first"}],"nextCursor":""}`
	}, budget, mcptool.Skip("first", "second", "third"), mcptool.ForTool("forth"))
	if all := s.list() + s(`{"id":1,"method":"tools/list","params":{"cursor":""}}`); strings.Count(all, mcpwire.PageTool) != 1 {
		t.Errorf("got %s", all)
	}
	if got := warnings.String(); strings.Count(got, "tool=") != 2 || !strings.Contains(got, "tool=third") || !strings.Contains(got, "tool=forth") {
		t.Errorf("got the warnings %s", got)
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
		if got := proxied(t, own)(callOfT); strings.Contains(got, "GCF ") != whole || !whole && got != own(callOfT) {
			t.Errorf("%q: got %.120s", odd, got)
		}
		if got := proxied(t, own, budget).call("t", "{}").text(); len(got) > bytesOfPage+len("\ufffd\ufffd") || !strings.Contains(got, "row-1-") {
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
		if got := selecting("id", "owner").text(); !strings.Contains(got, `[{"id":1},{"id":2,"owner":"ann"}]`) || strings.Contains(got, `"z"`) {
			t.Errorf("%s: got %q", name, got)
		}
		if got := selecting("owner", "title"); !got.IsError || !strings.Contains(got.text(), `"title" matches nothing`) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestFieldsMayBeAListInAString(t *testing.T) {
	s := proxied(t, returning(content(block(`{"id":1,"name":"a","body":"x"}`))), mcptool.FieldsArgument())
	if got := s.call("t", `{"fields":`+quoted(` ["id", "name"]`)+`}`).text(); got != `{"_cut":"Not selected: body.","id":1,"name":"a"}` {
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

func TestBlocksForTheUserAloneStayAsTheyAre(t *testing.T) {
	private := block(rows(200), forUser)
	blocks := []string{private}
	for i := range 50 {
		blocks = append(blocks, block("a public line of more text", fmt.Sprintf(`"_meta":{"n":%d}`, i)))
	}
	for _, opt := range []mcptool.Option{nil, budget} {
		if got := proxied(t, returning(content(blocks...)), opt)(callOfT); !strings.Contains(got, private) || opt != nil && len(got) > len(private)+2*bytesOfPage {
			t.Errorf("got %s", got)
		}
	}
}

func TestNestedBudgetsLoseNoRow(t *testing.T) {
	const n = 400
	handle, note := regexp.MustCompile(`with handle ([\w-]+)`), regexp.MustCompile(`\n\[Cut to fit:.*`)
	for _, inner := range []int{bytesOfPage / 2, bytesOfPage * 3} {
		limit := mcptool.DefaultBudget(inner, func(text []byte) int { return len(text) })
		s := proxied(t, proxied(t, returning(content(block(rows(n)))), limit), budget)
		if list := s.list(); strings.Count(list, mcpwire.PageTool) != 1 {
			t.Errorf("got the list %s", list)
		}
		all := ""
		for pages := []result{s.call("t", "{}")}; len(pages) > 0; pages = pages[1:] {
			page := pages[0].text()
			if pages[0].IsError || len(page) > bytesOfPage {
				t.Fatalf("within %d bytes: got %s", inner, page)
			}
			all += note.ReplaceAllString(page, "") + "\n"
			for _, found := range handle.FindAllStringSubmatch(page, -1) {
				pages = append(pages, s.call(mcpwire.PageTool, `{"handle":"`+found[1]+`"}`))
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

func TestWhatCannotBeSelectedFromDoesNotPass(t *testing.T) {
	nested := func(depth int) string {
		return `{"secret":"hunter2","a":` + strings.Repeat("[", depth) + strings.Repeat("]", depth) + "}"
	}
	inText := func(text string) string { return `{"content":[{"type":"text","text":` + mcpwire.Marshal(text) + `}]}` }
	const call = `{"id":1,"method":"tools/call","params":{"name":"t"}}`
	for name, own := range map[string]string{
		"deeper than GCF":         inText(nested(600)),
		"deeper than JSON":        inText(nested(10_001)),
		"under many lists":        inText(strings.Repeat("[", 10_001) + `{"secret":"hunter2"}` + strings.Repeat("]", 10_001)),
		"truncated, in words":     inText(`[{"secret" : "hunter2"},` + "\n... [20 more rows]"),
		"no brackets around rows": inText(`{"a":1,"secret":"hunter2"},{"a":2}`),
		"split between blocks":    content(block(`[{"a":1,"secret":"hunter2"}`), block(`{"a":2}]`)),
		"after a repeat":          inText(`{"a":1,"a":` + nested(10_001) + "}"),
		"truncated":               inText(`[{"secret":"hunter2"},{"sec`),
		"not a number":            inText(`{"secret": "hunter2", "a": NaN}`),
		"structured":              `{"content":[],"structuredContent":` + nested(10_001) + "}",
		"structured and text":     `{"content":[{"type":"text","text":"done"}],"structuredContent":` + nested(10_001) + "}",
	} {
		for _, selection := range []gcf.Option{gcf.Without("secret"), gcf.Fields("a")} {
			if got := proxied(t, returning(own), mcptool.Encoding(selection))(call); strings.Contains(got, "hunter2") || !strings.Contains(got, `"isError":true`) {
				t.Errorf("%s: got %.200s", name, got)
			}
		}
		if got := proxied(t, returning(own))(call); !strings.Contains(got, "hunter2") || strings.Contains(got, "isError") {
			t.Errorf("%s, without a selection: got %.200s", name, got)
		}
	}
	for _, prose := range []string{
		"[INFO] started", "[a link](url)", "[1] first", "{name} is missing", "[0, 1) is half open",
		`[ERROR]: "app.yaml": missing`, `[12:00:01]{"a":1}`, `[INFO] got {"a":1`, `{"a":1}` + "\n" + `{"a":2}`,
		strings.Repeat("[", 10_001) + `"no member"` + strings.Repeat("]", 10_001),
	} {
		if got := proxied(t, returning(inText(prose)), mcptool.Encoding(gcf.Without("a")))(call); got != inText(prose) {
			t.Errorf("got %s", got)
		}
	}
}
