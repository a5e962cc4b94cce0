package reply

// Texts returns the text of each block of a result that has one. B is an SDK's type of block.
func Texts[B any](blocks []B, textOf func(B) (string, bool)) (texts []string) {
	for _, block := range blocks {
		if text, ok := textOf(block); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

// WithTexts returns a copy of blocks in which those of text have the given texts, in order. It drops a
// block that has been emptied, and adds one for each text that is left over. withText returns a copy of
// a block, or a new one if that is zero.
func WithTexts[B any](blocks []B, texts []string, textOf func(B) (string, bool), withText func(B, string) B) []B {
	sent := make([]B, 0, len(blocks)+1)
	for _, block := range blocks {
		own, isText := textOf(block)
		text := own
		if isText {
			text, texts = texts[0], texts[1:]
		}
		if text == own {
			sent = append(sent, block)
		} else if text != "" {
			sent = append(sent, withText(block, text))
		}
	}
	var none B
	for _, text := range texts {
		if text != "" {
			sent = append(sent, withText(none, text))
		}
	}
	return sent
}
