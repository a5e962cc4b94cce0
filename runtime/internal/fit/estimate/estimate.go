// Package estimate says how many o200k_base tokens a text takes, without a vocabulary.
package estimate

// Tokens returns about the number of tokens in text.
func Tokens(text string) int {
	const letter, digit, space, mark, token = 1, 2, 3, 4, 12
	cost, last, run := 0, 0, 0
	for i := range len(text) {
		kind := mark
		switch c := text[i]; {
		case c|0x20 >= 'a' && c|0x20 <= 'z' || c >= 0x80:
			kind = letter
		case c >= '0' && c <= '9':
			kind = digit
		case c == ' ':
			kind = space
		}
		switch {
		case kind == last && (kind != digit || run%3 != 0):
			cost += [...]int{letter: 1, mark: 2}[kind]
		case run == 1 && last == space && kind != digit:
		case run == 1 && last == mark && kind == letter:
			cost += token / 2
		default:
			cost += token
		}
		if kind != last {
			last, run = kind, 0
		}
		run++
	}
	return cost / token
}
