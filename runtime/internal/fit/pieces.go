package fit

import (
	"strings"
	"unicode/utf8"
)

// piece is as much of the current piece as bears on the price of the next byte.
type piece struct {
	// text is the marks or the white space so far. In a number or a word it has 1 for each digit, A for each
	// capital and a for each other letter, as far as their count matters.
	text string
	// after is what came before a word or a mark.
	after origin
}

type origin uint8

const (
	afterSpace origin = iota + 1
	afterDigit        // the word is probably part of a hash
	afterMark         // the mark cannot lead a word
	inKey             // the word is probably part of a key of JSON
)

// cost is the price of a byte: base, and weight thousandths of its entry in priceTable.pairs.
type cost struct{ base, weight int }

// rules price the bytes of a text, for Estimate or, if cautious, for HighEstimate.
type rules struct {
	cautious bool
	tokens   map[string]bool // see markTokens
}

// follow returns the piece after the byte c, and the price of c.
func (r rules) follow(p piece, c byte) (piece, cost) {
	inWord := p.text != "" && (p.text[0] == 'a' || p.text[0] == 'A')
	switch longer := p.text + string(rune(c)); {
	case !utf8.RuneStart(c): // pairs has the price of the character
		return p, cost{0, 1000}
	case c == '\r':
		return r.follow(p, '\n')
	case c == '\n' && (r.isToken(longer) || p.text != "" && strings.TrimSpace(p.text) == ""):
		return piece{text: "\n"}, cost{r.margin(50), 0}
	case longer == "  ", longer == "\t\t":
		return piece{text: longer}, cost{}
	case longer == "   ":
		return p, cost{r.margin(12), 0}
	case len(p.text) == 2 && strings.Count(longer, longer[2:]) == 3 && strings.IndexByte("\t#*-.=_", c) >= 0:
		// An indent, or a line of one of these marks, is one token at almost any length.
		return p, cost{token/100 + r.margin(100), 0}
	case p.text == "  ", p.text == "\t\t": // the last byte of an indent belongs to the next piece
		next, price := r.follow(piece{text: p.text[1:]}, c)
		return next, cost{price.base + token, price.weight}
	case '0' <= c && c <= '9' && (p.text == "1" || p.text == "11"):
		return piece{text: p.text + "1"}, cost{}
	case '0' <= c && c <= '9':
		return piece{text: "1"}, cost{token, 0}
	case 'a' <= c && c <= 'z' && inWord:
		return piece{(p.text + "a")[:min(len(p.text)+1, 5)], p.after}, r.smallLetter(p)
	case 'A' <= c && c <= 'Z' && p.text == "A":
		return piece{"AA", p.after}, r.choose(cost{10, 540}, cost{360, 360})
	case 'A' <= c && c <= 'Z' && p.text == "AA":
		return p, r.choose(cost{200, 930}, cost{520, 240})
	case 'a' <= c && c <= 'z':
		return r.startWord(p, "a", leadsSmall)
	case 'A' <= c && c <= 'Z':
		return r.startWord(p, "A", leadsCapital)
	case c > 0xC2 && c != 0xE2 && c < 0xEF: // outside ASCII, these mostly start a letter
		if inWord || p.text == " " {
			return piece{text: "aa"}, cost{}
		}
		return piece{text: "aa"}, cost{token, 0}
	case longer == `|""`: // the tokenizer makes an empty string in a row a token of its own
		return r.remember(""), cost{token, 0}
	case r.isToken(longer) && p.text != "":
		return r.remember(longer), cost{r.margin(50), 0}
	case strings.IndexByte(marks, c) >= 0 && r.isToken(p.text):
		// The tokenizer does not always find the longest token, so a cut after several marks has a margin.
		return piece{string(rune(c)), afterMark}, cost{token + r.margin(200*min(len(p.text)-1, 1)), 0}
	case strings.IndexByte(marks+" \n", c) >= 0:
		return piece{text: string(rune(c))}, cost{token, 0}
	case p.text == " ": // a symbol or a control character
		return piece{}, cost{}
	}
	return piece{}, cost{token, 0}
}

func (r rules) isToken(run string) bool {
	_, is := r.tokens[run]
	return is
}

// remember keeps the table small: all runs that no mark can lengthen are alike, so one stands for them.
func (r rules) remember(run string) piece {
	if !r.tokens[run] {
		run = "!!"
	}
	return piece{text: run}
}

// startWord begins a word, which takes in a space or a lone mark before it.
func (r rules) startWord(p piece, letter, leads string) (piece, cost) {
	switch mark := strings.Index(marks, p.text); {
	case p.text == " ":
		return piece{letter, afterSpace}, cost{}
	case strings.HasPrefix(p.text, "1"):
		return piece{letter, afterDigit}, cost{token, 0}
	case p.after == inKey, strings.HasSuffix(p.text, `{"`), strings.HasSuffix(p.text, `,"`):
		return piece{letter, inKey}, cost{token, 0}
	case len(p.text) == 1 && mark >= 0 && p.after != afterMark:
		price := int(leads[mark]-'0') * token / 9
		return piece{text: letter}, cost{min(price+r.margin(price/5), token), 0}
	}
	return piece{text: letter}, cost{token, 0}
}

// smallLetter prices a small letter within a word. The likely costs are a least-squares fit to the tokenizer's
// count for each word of JSON files, their GCF, source code, prose and random hashes. None of it is from ../shared.
// Words that the vocabulary lacks fall into pieces of about two letters.
func (r rules) smallLetter(p piece) cost {
	likely, rare := cost{0, 1000}, cost{450, 300}
	switch {
	case p.text == "AA":
		return cost{630, 480}
	case p.text == "a":
		likely, rare = cost{0, 830}, cost{210, 500}
	case p.text == "A":
		likely, rare = cost{0, 830}, cost{360, 360}
	case p.after == afterDigit:
		likely = cost{140, 900}
	case p.after == afterSpace: // the vocabulary has most words with a space before them
		likely = cost{0, 460}
	case p.text == "aaaaa":
		likely = cost{20, 2800}
	case len(p.text) == 5:
		likely = cost{0, 1800}
	}
	// Keys are commoner words than values are, and to overprice one that every row repeats would make JSON look too dear.
	if p.after == inKey {
		likely.weight = likely.weight * 2 / 5
	}
	return r.choose(likely, rare)
}

func (r rules) choose(likely, cautious cost) cost {
	if r.cautious {
		return cautious
	}
	return likely
}

func (r rules) margin(price int) int { return r.choose(cost{}, cost{price, 0}).base }
