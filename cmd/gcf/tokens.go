package main

import (
	"sync"
	"unicode"

	"github.com/tiktoken-go/tokenizer/codec"
)

const tokenizerName = "o200k_base"

var tokenizer = sync.OnceValue(codec.NewO200kBase)

func countTokens(data []byte) (sum int) {
	for text := string(data); text != ""; {
		part := text[:partLen(text)]
		n, err := tokenizer().Count(part)
		if err != nil {
			n = len(part) // no token is shorter than a byte
		}
		sum, text = sum+n, text[len(part):]
	}
	return sum
}

// partLen returns how much of a text to count at once. The tokenizer takes quadratic time over a run of
// letters, or of spaces and marks, so a long one is divided, at the price of about a token for each part.
func partLen(text string) int {
	const longestRun = 512
	start, inWord := 0, false
	for i, r := range text {
		if isLetter := unicode.IsLetter(r) || unicode.IsMark(r); isLetter != inWord || unicode.IsDigit(r) {
			start, inWord = i, isLetter
		} else if i-start >= longestRun {
			return i
		}
	}
	return len(text)
}

// counterFor returns a count of o200k_base tokens that is exact for any text which could be within the budget.
func counterFor(budget int) func([]byte) int {
	const longestToken, usualToken = 128, 3 // in bytes
	return func(text []byte) int {
		if len(text)/longestToken > budget {
			return len(text) / usualToken
		}
		return countTokens(text)
	}
}
