package fit

import "strings"

// marks are those of ASCII, and the tab, which acts as one.
const marks = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~\t"

// markPairs has, for the marks that are common in data and code, what makes one token with each by following it.
// Any other pair is priced as two tokens.
var markPairs = map[string]string{
	"\"": "!\"#$%&'()*+,-./:;<>?[\\]_`{|}\n",
	"'":  "\"#$%'()*+,-./:;<=>?[\\]^_{}\n",
	"(":  "!\"#$%&'()*+-./:;<?@[\\^_`{|~\n",
	")":  "!\"#$%&'()*+,-./:;<=>?[\\]^_`{|}\n",
	"*":  "!\"$&()*,-./:=>@[\\_\n",
	",":  "!\"#$%&'()*+,-./:<@[\\^_{\n",
	"-":  "\"$%&'()*,-./=>[\\_{|\n",
	".":  "!\"#$%&'()*+,-./:;<=?@[\\]^_`{|~\n",
	"/":  "\"#$%&'()*+,-./:<=>?@[\\]^_{~\n",
	":":  "\"#$%&'()*+,-./:<=?@[\\]^_`{\n",
	"=":  "!\"#$%&'(*-./:<=>?@[\\_`{}\n",
	">":  "\"#$%&'()*,-./:;<=>?@[\\]`{|}\n",
	"[":  "\"#$%'(*,-/:@[\\]^_`{\n",
	"\\": "\"$'(,-./:<[\\\n",
	"]":  "!\"%&'()*+,-./:;<=>?[\\]^_{|}\n",
	"{":  "\"$%'-/:@\\{|}\n",
	"|":  "\"'(-\\|\n",
	"}":  "!\"$%&'()+,-./:;<=>?@[\\]_`{|}\n",
}

// longRuns are the tokens of three marks or more that are common in JSON, GCF and code.
var longRuns = []string{
	" \"\",\n", " [],\n", " {},\n", " {}\n", " [\n", " {\n", " ]\n", " }\n", " ],\n", " },\n", " ^\n", " ##", ` "/`, " :=", " ==", " !=", " //", " &&", " ||",
	"\",\n", `","`, `":"","`, `":["`, `":[]`, `":{"`, `"],`, `"]]`, "\"}\n", "\"},\n", `"},{"`, `"}}`, `},"`, `},{"`, `}},`, `}],`, `],"`, "],[", "]],", "]},",
	"[]\n", "{}\n", "{},", "[],", "://", "}\",\n", ".\",\n", `.","`, "/\",\n", ")\",\n", `\":\"`, `\",\"`, `\":{\"`, "()\n", "())", "...", "!!", "##", "__", "^\n", "~\n", ";\n",
}

// markTokens returns the runs of marks that are one token, and each start of one. A run maps to true if
// it bears on what follows: it is part of a longer one, or a line, or opens a key.
func markTokens() map[string]bool {
	known := map[string]bool{}
	for _, first := range strings.Split(marks, "") {
		known[first], known[" "+first] = true, false
		for _, second := range markPairs[first] {
			known[first+string(second)] = string(second) == first || second == '"'
		}
	}
	for _, run := range longRuns {
		for end := 2; end <= len(run); end++ {
			known[run[:end]] = true
		}
	}
	return known
}
