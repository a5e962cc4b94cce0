package fit

// marks are those of ASCII, and the tab, which acts as one.
const marks = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~\t"

// markPairs has, for each of marks, what makes one token with it by following it.
var markPairs = [len(marks)]string{
	"!\"'()*,-./:=?[\\]\n",               // !
	"!\"#$%&'()*+,-./:;<>?[\\]_`{|}\n",   // "
	"!\"#$+,./:[{\n",                     // #
	"$(,./:\\_{\n",                       // $
	"!\"%'(),-.;=@\\^\n",                 // %
	"#&(),_\n",                           // &
	"\"#$%'()*+,-./:;<=>?[\\]^_{}\n",     // '
	"!\"#$%&'()*+-./:;<?@[\\^_`{|~\n",    // (
	"!\"#$%&'()*+,-./:;<=>?[\\]^_`{|}\n", // )
	"!\"$&()*,-./:=>@[\\_\n",             // *
	"\"#$'()+,-./:=[\\]\n",               // +
	"!\"#$%&'()*+,-./:<@[\\^_{\n",        // ,
	"\"$%&'()*,-./=>[\\_{|\n",            // -
	"!\"#$%&'()*+,-./:;<=?@[\\]^_`{|~\n", // .
	"\"#$%&'()*+,-./:<=>?@[\\]^_{~\n",    // /
	"\"#$%&'()*+,-./:<=?@[\\]^_`{\n",     // :
	"\"$%&'()+,-./;<\\}\n",               // ;
	"!#$&'(-/<=>?[_{\n",                  // <
	"!\"#$%&'(*-./:<=>?@[\\_`{}\n",       // =
	"\"#$%&'()*,-./:;<=>?@[\\]`{|}\n",    // >
	"!\"#$'(),-./:<>?[\\_|\n",            // ?
	"\"$(:@[\\\n",                        // @
	"\"#$%'(*,-/:@[\\]^_`{\n",            // [
	"\"$'(,-./:<[\\\n",                   // \
	"!\"%&'()*+,-./:;<=>?[\\]^_{|}\n",    // ]
	`()-.[\^{`,                           // ^
	"\"$%'()*,-./:;<=[\\]^_{|\n",         // _
	"),.:;\\]`}\n",                       // `
	"\"$%'-/:@\\{|}\n",                   // {
	"\"'(-\\|\n",                         // |
	"!\"$%&'()+,-./:;<=>?@[\\]_`{|}\n",   // }
	",-/=~\n",                            // ~
}

// longRuns are the tokens of three marks or more that are common in JSON, GCF and code.
var longRuns = []string{
	" \"\",\n", " [],\n", " {},\n", " {}\n", " [\n", " {\n", " ]\n", " }\n", " ],\n", " },\n", " ^\n", " ##", ` "/`, " :=", " ==", " !=", " //", " &&", " ||",
	"\",\n", `","`, `":"","`, `":["`, `":[]`, `":{"`, `"],`, `"]]`, "\"}\n", "\"},\n", `"},{"`, `"}}`, `},"`, `},{"`, `}},`, `}],`, `],"`, "],[", "]],", "]},",
	"[]\n", "{}\n", "{},", "[],", "://", "}\",\n", ".\",\n", `.","`, "/\",\n", ")\",\n", `\":\"`, `\",\"`, `\":{\"`, "()\n", "())", "...",
}

// markTokens returns the runs of marks that are one token, and each start of one. A run maps to true if
// it bears on what follows: it is part of a longer one, or a line, or opens a key.
func markTokens() map[string]bool {
	known := map[string]bool{}
	for i, seconds := range markPairs {
		known[marks[i:i+1]], known[" "+marks[i:i+1]] = true, false
		for _, second := range seconds {
			known[marks[i:i+1]+string(second)] = second == rune(marks[i]) || second == '"'
		}
	}
	for _, run := range longRuns {
		for end := 2; end <= len(run); end++ {
			known[run[:end]] = true
		}
	}
	return known
}
