package graphwire

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Estimate returns a number of tokens that is somewhat above that of o200k_base. Like that
// tokenizer it splits the text into words, numbers and punctuation; for lack of a vocabulary, it
// then prices each piece by its form.
func Estimate(text []byte) (tokens int) {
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
			var r rune
			r, size = utf8.DecodeRune(text)
			cost = size
			if unicode.Is(wellKnown, r) {
				cost--
			}
		}
		text, tokens = text[size:], tokens+cost
	}
	// For hashes the prices are about right on average, so they need a margin.
	return tokens + tokens/32
}

// wellKnown are the characters that seldom fall apart into a token for each byte.
var wellKnown = &unicode.RangeTable{
	R16: []unicode.Range16{
		{Lo: 0x00C0, Hi: 0x017F, Stride: 1}, // accented Latin
		{Lo: 0x0370, Hi: 0x06FF, Stride: 1}, // Greek to Arabic
		{Lo: 0x0900, Hi: 0x10FF, Stride: 1}, // Devanagari to Georgian
		{Lo: 0x3000, Hi: 0x30FF, Stride: 1}, // kana
		{Lo: 0x4E00, Hi: 0x9FFF, Stride: 1}, // Han
		{Lo: 0xAC00, Hi: 0xD7A3, Stride: 1}, // Hangul
	},
	R32: []unicode.Range32{{Lo: 0x1F300, Hi: 0x1FAFF, Stride: 1}}, // emoji
}

// wordTokens prices capitals followed by small letters. A real word is a token or two; what gives
// away an abbreviation or a hash is its capitals and its runs of consonants.
func wordTokens(word []byte) int {
	const token = 12
	cost, consonants := token, 0
	for i, c := range word {
		consonants++
		if strings.IndexByte("aeiou", c) >= 0 {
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
