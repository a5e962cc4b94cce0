package main

import "testing"

func TestCompactJSONKeepsTheOrderOfKeys(t *testing.T) {
	const (
		given = "[\r\n\t" + `{"a": 1.50, "b": " \u00e9\/ \" 1.0\\"}, {"b": true, "\u0061": -0, "c": [1E2, -3, null]} ]`
		want  = `[{"a":1.5,"b":" é/ \" 1.0\\"},{"b":true,"a":0,"c":[100,-3,null]}]`
	)
	if got := string(compactJSON([]byte(given))); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
