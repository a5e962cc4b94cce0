package reply

import (
	"encoding/json"
	"maps"
)

// Block is one block of a result's content, whatever the SDK.
type Block struct {
	text   string
	isText bool
	own    any // its JSON is the block as it is sent
}

// Blocks returns the content of a result. B is an SDK's type of block.
func Blocks[B any](content []B, textOf func(B) (string, bool)) []Block {
	blocks := make([]Block, len(content))
	for i, own := range content {
		text, ok := textOf(own)
		blocks[i] = Block{text, ok, own}
	}
	return blocks
}

// TextBlocks returns content that is nothing but texts.
func TextBlocks(texts ...string) []Block {
	return Blocks(texts, func(text string) (string, bool) { return text, true })
}

// Text returns the text of a block that has one.
func (b Block) Text() (_ string, ok bool) { return b.text, b.isText }

// members returns those of the block's JSON.
func (b Block) members() map[string]any {
	data, _ := json.Marshal(b.own) // it is for the SDK to refuse a block that has no JSON
	members, _ := valueOf(string(data)).(map[string]any)
	return withoutNulls(members)
}

// withoutNulls deletes the members of a block that some SDKs write in place of absent ones.
func withoutNulls(members map[string]any) map[string]any {
	maps.DeleteFunc(members, func(_ string, member any) bool { return member == nil })
	return members
}

// Texts returns the text of each block of a result that has one.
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
