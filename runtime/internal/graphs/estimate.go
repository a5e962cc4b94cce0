package graphs

import (
	"strings"
	"unicode/utf8"
)

// estimate returns a number of tokens that is somewhat above that of o200k_base. Like that
// tokenizer it cuts the text into words, numbers and punctuation; for lack of a vocabulary, it
// then prices each piece by its form.
func estimate(text []byte) (tokens int) {
	for len(text) > 0 {
		size, cost := 1, 1
		switch c := text[0]; {
		case isDigit(c):
			size = span(text, isDigit)
			cost = (size + 2) / 3
		case isUpper(c) || isLower(c):
			size = span(text, isUpper)
			size += span(text[size:], isLower)
			cost = wordTokens(text[:size])
		case c == ' ' && len(text) > 1 && (isUpper(text[1]) || isLower(text[1])):
			cost = 0 // part of the word
		case c >= utf8.RuneSelf:
			// A rare character falls apart into nearly all its bytes.
			_, size = utf8.DecodeRune(text)
			cost = max(size-1, 1)
		}
		text, tokens = text[size:], tokens+cost
	}
	return tokens
}

// wordTokens prices capitals followed by small letters. A real word is a token or two; what gives
// away an abbreviation or a hash is its capitals and its runs of consonants.
func wordTokens(word []byte) int {
	const token = 12
	cost, consonants := token, 0
	for i, c := range word {
		if consonants++; strings.IndexByte("aeiou", c) >= 0 {
			consonants = 0
		}
		switch {
		case i == 0:
		case isUpper(c):
			cost += 8
		case consonants > 2 || strings.IndexByte("jqxz", c) >= 0:
			cost += 10
		default:
			cost += 2
		}
	}
	return cost / token
}

func span(text []byte, in func(byte) bool) (n int) {
	for n < len(text) && in(text[n]) {
		n++
	}
	return n
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
