package mcpwire

import (
	"cmp"
	"strings"
	"sync"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

func TestRelay(t *testing.T) {
	rows := `[` + strings.Repeat(`{"number":9007199254740993,"state":"open"},`, 9) + `{"number":2,"state":"shut"}]`
	converter, err := NewConverter(nil, new(sync.Map))
	if err != nil {
		t.Fatal(err)
	}
	payload, err := gcf.FromJSON([]byte(rows), gcf.Dense())
	if err != nil {
		t.Fatal(err)
	}
	expand := strings.NewReplacer(
		"CALL", `"method":"tools/call","params":{"name":"t"}`, "ROWS", rows, "TEXT", Marshal(rows), "PAYLOAD", Marshal(string(payload)),
		"OWN", `"content":[`+textBlock(rows)+`]`, "SENT", `"content":[`+textBlock(string(payload))+`]`,
		"LONG", strings.Repeat("x", 200_000),
	).Replace
	const call = `{"id":1,CALL}`
	for name, c := range map[string]struct{ client, server, want string }{
		"unknown members": {
			call,
			`{"id":1,"result":{"content":[{"type":"image","data":"LONG"},{"type":"text","text":TEXT,"annotations":{"priority":1.0}}],"_meta":{"n":12345678901234567890123}},"x":1}` + "\r\n",
			`{"id":1,"result":{"content":[{"type":"image","data":"LONG"},{"type":"text","text":PAYLOAD,"annotations":{"priority":1.0}}],"_meta":{"n":12345678901234567890123}},"x":1}` + "\r\n",
		},
		"structured alone": {call, `{"id":1,"result":{"structuredContent":ROWS}}`, `{"id":1,"result":{SENT}}`},
		"structured too":   {call, `{"id":1,"result":{OWN,"structuredContent":ROWS}}`, `{"id":1,"result":{SENT}}`},
		"respelled id":     {`{"id":"\u0061",CALL}`, `{"id":"a","result":{OWN}}`, `{"id":"a","result":{SENT}}`},
		"batch":            {`[{"id":1.0,CALL}]`, `[{"id":2},{"id":1,"result":{OWN}}]`, `[{"id":2},{"id":1,"result":{SENT}}]`},
		"server's request": {call, `{"id":1,"method":"ping"}` + "\n" + `{"id":1,"result":{OWN}}`, `{"id":1,"method":"ping"}` + "\n" + `{"id":1,"result":{SENT}}`},
		"server's log":     {call, `{"id":1,"msg":"handling"}` + "\n" + `{"id":1,"result":{OWN}}`, `{"id":1,"msg":"handling"}` + "\n" + `{"id":1,"result":{SENT}}`},
		"not a number":     {call, `{"id":1,"result":{OWN,"_meta":{"n":NaN}}}`, `{"id":1,"result":{SENT,"_meta":{"n":NaN}}}`},
		"list":             {`{"id":1,"method":"tools/list"}`, `{"id":1,"result":{"tools":[{"name":"t","outputSchema":{},"x":1}]}}`, `{"id":1,"result":{"tools":[{"name":"t","x":1}]}}`},
		"string id":        {call, `{"id":"1","result":{OWN}}`, ""},
		"answered":         {call, `{"id":1,"error":{}}` + "\n" + `{"id":1,"result":{OWN}}`, ""},
		"other method":     {`{"id":1,"method":"prompts/get"}`, `{"id":1,"result":{OWN}}`, ""},
		"prose":            {call, ` { "id": 1, "result": {"content": [ {"type": "text", "text": "\u0061"} ]} }`, ""},
		"tool error":       {call, `{"id":1,"result":{OWN,"isError":true}}`, ""},
		"input request":    {call, `{"id":1,"result":{OWN,"resultType":"input_required"}}`, ""},
		"task": {
			call + "\n" + `{"id":2,"method":"tasks/get","params":{"taskId":"a"}}`,
			`{"id":1,"result":{"resultType":"task","taskId":"a"}}` + "\n" + `{"id":2,"result":{"taskId":"a","result":{OWN}}}` + "\n" + `{"method":"notifications/tasks","params":{"taskId":"a","result":{OWN}}}`,
			`{"id":1,"result":{"resultType":"task","taskId":"a"}}` + "\n" + `{"id":2,"result":{"taskId":"a","result":{SENT}}}` + "\n" + `{"method":"notifications/tasks","params":{"taskId":"a","result":{SENT}}}`,
		},
		"older task": {
			call + "\n" + `{"id":2,"method":"tasks/result","params":{"taskId":"a"}}`,
			`{"id":1,"result":{"task":{"taskId":"a"}}}` + "\n" + `{"id":2,"result":{OWN}}`,
			`{"id":1,"result":{"task":{"taskId":"a"}}}` + "\n" + `{"id":2,"result":{SENT}}`,
		},
		"another's task":   {`{"id":2,"method":"tasks/result","params":{"taskId":"b"}}`, `{"id":2,"result":{OWN}}`, ""},
		"wrapped":          {call, `{"id":1,"result":{OWN,"structuredContent":{"result":ROWS}}}`, `{"id":1,"result":{SENT}}`},
		"half a surrogate": {call, `{"id":1,"result":{"content":[{"type":"text","text":"[` + strings.Repeat(`{\"name\":\"\ud83d\"},`, 30) + `{\"name\":1}]"}]}}`, ""},
		"no message":       {call, "ready\n\n\xff\n" + `{"id":1,"result":{OWN}`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			var server, client strings.Builder
			r := &relay{Converter: converter, ctx: t.Context()}
			if err := copyLines(&server, strings.NewReader(expand(c.client)), r.requests); err != nil || server.String() != expand(c.client) {
				t.Errorf("the server got %s, %v", &server, err)
			}
			want := expand(cmp.Or(c.want, c.server))
			if err := copyLines(&client, strings.NewReader(expand(c.server)), r.responses); err != nil || client.String() != want {
				t.Errorf("got %.900s, %v\nwant %.900s", client.String(), err, want)
			}
		})
	}
}

func TestPageDoesNotWaitForTheServer(t *testing.T) {
	converter, err := NewConverter([]Option{func(s *Settings) { s.Pages.Tokens = 500 }}, new(sync.Map))
	if err != nil {
		t.Fatal(err)
	}
	var server, client strings.Builder
	r := &relay{Converter: converter, ctx: t.Context(), client: lockedWriter{to: &client}}
	err = copyLines(&server, strings.NewReader(`{"id":"a","method":"tools/call","params":{"name":"gcf_read_more"}}`+"\r\n"), r.requests)
	if err != nil || server.Len() > 0 || !strings.HasPrefix(client.String(), `{"jsonrpc":"2.0","id":"a","result":{"content":`) || !strings.HasSuffix(client.String(), "}\n") {
		t.Errorf("the server got %q, and the client %q, %v", &server, &client, err)
	}
}

func TestPageInABatchIsAnsweredThere(t *testing.T) {
	converter, err := NewConverter([]Option{func(s *Settings) { s.Pages.Tokens = 500 }}, new(sync.Map))
	if err != nil {
		t.Fatal(err)
	}
	r := &relay{Converter: converter, ctx: t.Context()}
	passed := r.requests(`[{"id":1,"method":"ping"},{"id":2,"method":"tools/call","params":{"name":"gcf_read_more"}}]`)
	sent := Split(r.responses(`[{"id":1,"result":{}},{"id":2,"error":{"code":-32601}}]`))
	if strings.Contains(passed, PageTool) || len(sent) != 2 || !strings.Contains(sent[1].Value, `"id":2,"result":{"content":[{"type":"text","text":"the argument handle`) {
		t.Errorf("the server got %s, and the client %v", passed, sent)
	}
}
