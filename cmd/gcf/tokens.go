package main

import (
	"sync"

	"github.com/tiktoken-go/tokenizer/codec"
)

const tokenizerName = "o200k_base"

var tokenizer = sync.OnceValue(codec.NewO200kBase)

func countTokens(text []byte) int {
	n, err := tokenizer().Count(string(text))
	if err != nil {
		return len(text) // no token is shorter than a byte
	}
	return n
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
