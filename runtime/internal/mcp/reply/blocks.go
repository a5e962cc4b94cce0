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

// WithTexts returns a copy of blocks in which those of text have the given texts, in order. It drops
// the blocks that are left over, and adds one for each text that is. withText returns a copy of a
// block, or a new one if that is zero.
func WithTexts[B any](blocks []B, texts []string, textOf func(B) (string, bool), withText func(B, string) B) []B {
	sent := make([]B, 0, len(blocks)+1)
	for _, block := range blocks {
		own, isText := textOf(block)
		if isText && len(texts) == 0 {
			continue
		}
		if isText && own != texts[0] {
			block = withText(block, texts[0])
		}
		if isText {
			texts = texts[1:]
		}
		sent = append(sent, block)
	}
	var none B
	for _, text := range texts {
		sent = append(sent, withText(none, text))
	}
	return sent
}
