package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// The kinds of look-up. The last two are values that the References payload does not have in place.
const (
	kindValue      = "value"
	kindCount      = "count"
	kindDefinition = "definition" // it is $3, or lies inside $3
	kindPrefix     = "prefix"     // it is $3/forks
)

// A lookup asks for the value at the end of a path, or for the length of the list there.
type lookup struct {
	kind  string
	path  *path
	truth literal
}

// lookups returns all that can be asked about value. written is the same value with its references.
func lookups(value, written any) []lookup {
	var all []lookup
	var walk func(p *path, value, written any)
	walk = func(p *path, value, written any) {
		switch v := value.(type) {
		case map[string]any:
			// If a reference stands in the object's place, its members have no written form here.
			members, _ := written.(map[string]any)
			for _, name := range slices.Sorted(maps.Keys(v)) {
				walk(p.member(name), v[name], members[name])
			}
		case []any:
			all = append(all, lookup{kindCount, p, newLiteral(json.Number(strconv.Itoa(len(v))))})
			items, inPlace := written.([]any)
			for i, item := range p.items(v) {
				if inPlace {
					walk(item, v[i], items[i])
				} else {
					walk(item, v[i], nil)
				}
			}
		default:
			truth := newLiteral(v)
			if p != nil && truth.askable() && !p.givesAway(truth.text) {
				all = append(all, lookup{kindOf(v, written), p, truth})
			}
		}
	}
	walk(nil, value, written)
	return all
}

func kindOf(value, written any) string {
	reference, isText := written.(string)
	switch {
	case written == nil && value != nil:
		return kindDefinition
	case !isText || written == value:
		return kindValue
	case strings.TrimLeft(reference, "$%&*0123456789") == "":
		return kindDefinition
	}
	return kindPrefix
}

// choose returns up to n questions, which take turns among the kinds. Within a kind it avoids, while
// it can, a second question about one column, a long path, and an answer that is easy to guess.
func choose(all []lookup, seed uint64, n int) []question {
	const longPath = 6
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })

	type ranked struct {
		lookup
		dullness int
	}
	byKind := make(map[string][]ranked)
	seen := make(map[[2]string]int)
	for _, l := range all {
		column := [2]string{l.kind, l.path.column()}
		dullness := seen[column] + max(0, len(l.path.steps())-longPath)
		seen[column]++
		if l.truth.guessable() {
			dullness += len(all)
		}
		byKind[l.kind] = append(byKind[l.kind], ranked{l, dullness})
	}
	for _, list := range byKind {
		slices.SortStableFunc(list, func(a, b ranked) int { return cmp.Compare(a.dullness, b.dullness) })
	}

	var chosen []question
	// Answers that are easy to guess wait until every kind has run out of others.
	for _, guessable := range []bool{false, true} {
		for more := true; more; {
			more = false
			for _, kind := range []string{kindValue, kindCount, kindDefinition, kindPrefix} {
				list := byKind[kind]
				if len(chosen) < n && len(list) > 0 && list[0].truth.guessable() == guessable {
					chosen = append(chosen, list[0].question(len(chosen)+1))
					byKind[kind], more = list[1:], true
				}
			}
		}
	}
	return chosen
}

func (l lookup) question(number int) question {
	q := question{name: fmt.Sprintf("%d-%s", number, l.kind), truth: []string{l.truth.text}, value: &l.truth}
	route := "From the top of the data, go to " + strings.Join(l.path.steps(), ", then ") + ". "
	switch {
	case l.path == nil:
		q.text = "The data is a list. Give the number of its items."
	case l.kind == kindCount:
		q.text, q.aside = route+"Give the number of its items.", l.path.name
	default:
		q.text, q.aside = route+"Give its value in full.", l.path.name
	}
	return q
}
