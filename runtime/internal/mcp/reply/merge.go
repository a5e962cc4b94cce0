package reply

import (
	"encoding/json"
	"maps"
	"slices"
)

// A part is the texts of a result that are cut as one, by their indexes. A block's label is all of it but
// its text: annotations and _meta. The merged text stands in the part's largest block, under that label.
type part []int

// leastShare is the fewest tokens that are worth a part of its own, whose line on how to read on takes about 60.
const leastShare = 200

// partsToCut returns the parts to cut of texts that are over the limit, and the tokens for each. That is
// the largest alone if the others are small, and otherwise those with the same label go together. If
// there are too many labels for that, only audiences stay apart.
func (l Limit) partsToCut(texts []string, blocks []Block) (_ []part, share int) {
	sizes, largest, total := make([]int, len(texts)), 0, 0
	for i, text := range texts {
		sizes[i] = l.count([]byte(text))
		total += sizes[i]
		if len(text) > len(texts[largest]) {
			largest = i
		}
	}
	if beside := total - sizes[largest]; beside <= l.Tokens/2 {
		return []part{{largest}}, l.Tokens - beside
	}
	blocks = slices.DeleteFunc(slices.Clone(blocks), func(b Block) bool { return !b.isText })
	labels, audiences := make([]any, len(texts)), make([]any, len(texts))
	for i := range texts {
		label := map[string]any{}
		if i < len(blocks) { // the text of structured content has no block
			maps.Copy(label, blocks[i].members())
		}
		delete(label, "type")
		delete(label, "text")
		annotations, _ := label["annotations"].(map[string]any)
		labels[i], audiences[i] = label, annotations["audience"]
	}
	parts, share := l.share(partsBy(labels), sizes)
	if share < leastShare {
		return l.share(partsBy(audiences), sizes)
	}
	return parts, share
}

func partsBy(keys []any) (parts []part) {
	places := map[string]int{}
	for i, key := range keys {
		text, _ := json.Marshal(key) // it was decoded from JSON
		place, known := places[string(text)]
		if !known {
			place, places[string(text)], parts = len(parts), len(parts), append(parts, nil)
		}
		parts[place] = append(parts[place], i)
	}
	return parts
}

// share returns the parts that are over an even share of the limit, and that share of what the others leave.
func (l Limit) share(parts []part, sizes []int) (over []part, share int) {
	size := func(p part) (sum int) {
		for _, i := range p {
			sum += sizes[i]
		}
		return sum
	}
	slices.SortStableFunc(parts, func(a, b part) int { return size(a) - size(b) })
	left := l.Tokens
	for len(parts) > 1 && size(parts[0]) <= left/len(parts) {
		left, parts = left-size(parts[0]), parts[1:]
	}
	return parts, left / len(parts)
}
