package main

import (
	"encoding/json"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// longestAnswer is in characters. A longer value would test copying, and not reading.
const longestAnswer = 120

// A literal is a scalar from a file. The words of a URL or a version are not enough to know it by,
// so a reply must have all of it.
type literal struct {
	text    string
	number  *big.Rat // if it is one
	keyword bool     // true, false or null
}

func newLiteral(value any) literal {
	switch v := value.(type) {
	case string:
		return literal{text: v}
	case json.Number:
		number, _ := new(big.Rat).SetString(string(v))
		return literal{text: string(v), number: number}
	case nil:
		return literal{text: "null", keyword: true}
	}
	return literal{text: fmt.Sprint(value), keyword: true}
}

func (l literal) quoted() string {
	if l.number != nil {
		return l.text
	}
	return strconv.Quote(l.text)
}

// askable reports whether the value can be given, and read back, on an ANSWER line.
func (l literal) askable() bool {
	return l.text != "" && utf8.RuneCountInString(l.text) <= longestAnswer &&
		!strings.ContainsFunc(l.text, func(r rune) bool { return !unicode.IsPrint(r) }) &&
		answer("ANSWER: "+l.text) == l.text
}

func (l literal) guessable() bool {
	return l.keyword || l.text == "0" || l.text == "1"
}

const (
	opening = "(?:\\*\\*|[`\"'“‘])*"
	closing = "(?:\\*\\*|[`\"'”’])*"
)

var (
	numeral = regexp.MustCompile(`-?\d+(,\d{3})*(\.\d+)?([eE][-+]?\d{1,3})?`)
	fence   = regexp.MustCompile("(?m)^```\\w*$")

	valueFiller = strings.Fields("are elements entries has in is it items its list of the there value")
)

// score allows quotes, Markdown and a plain sentence around the value, in which the member's name
// may occur. A number may be spelled in any way, and a string must keep its case.
func (l literal) score(answer, name string) verdict {
	answer = fence.ReplaceAllString(answer, "")
	if l.number != nil {
		answer = numeral.ReplaceAllStringFunc(answer, func(s string) string {
			if n, ok := new(big.Rat).SetString(strings.ReplaceAll(s, ",", "")); ok && n.Cmp(l.number) == 0 {
				return l.text
			}
			return s
		})
	}
	plain := regexp.QuoteMeta(l.text)
	spellings := plain + `|\*` + plain + `\*|` + regexp.QuoteMeta(strconv.Quote(l.text))
	if l.keyword {
		spellings = "(?i:" + spellings + ")"
	}
	at := regexp.MustCompile(`(?:^|\s)` + opening + "(?:" + spellings + ")" + closing + `[.,}]?` + closing + `(?:\s|$)`).FindStringIndex(answer)
	if at == nil {
		return wrong
	}
	for w := range strings.FieldsSeq(answer[:at[0]] + " " + answer[at[1]:]) {
		w = strings.Trim(w, "*`\"'.,:")
		if w != "" && !strings.EqualFold(w, name) && !slices.Contains(valueFiller, strings.ToLower(w)) {
			return unclear
		}
	}
	return right
}
