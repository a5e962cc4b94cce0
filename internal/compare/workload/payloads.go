package workload

import (
	"fmt"
	"math"
	"strings"
	"time"
)

func (s source) index(rows int) Index {
	return Index{Query: s.phrase(2), Symbols: list(rows, func() Symbol {
		return Symbol{
			ID:       s.Int64N(1_000_000),
			Name:     s.identifier(),
			Kind:     s.pick("function", "method", "type", "interface", "const", "var"),
			Path:     s.path(),
			Line:     s.between(1, 2400),
			Score:    s.decimal(1, 1000),
			Exported: s.chance(60),
			Summary:  s.sentence(),
		}
	})}
}

func (s source) orderPage(rows int) OrderPage {
	return OrderPage{Cursor: fmt.Sprintf("c_%016x", s.Uint64()), Orders: list(rows, s.order)}
}

func (s source) order() Order {
	given, family := s.pick(givenNames...), s.pick(familyNames...)
	o := Order{
		ID:     fmt.Sprintf("ORD-%07d", s.IntN(10_000_000)),
		Placed: s.instant(),
		Status: s.pick("pending", "paid", "shipped", "delivered", "refunded"),
		Customer: Customer{
			ID:    s.Int64N(500_000),
			Name:  given + " " + family,
			Email: strings.ToLower(given+"."+family) + "@example." + s.pick("com", "org", "net"),
			City:  s.pick(cities...),
		},
		Items: list(s.between(1, 5), s.item),
		Tags: list(s.between(1, 3), func() string {
			return s.pick("gift", "express", "first-order", "wholesale", "fragile", "coupon", "pickup")
		}),
	}
	for _, item := range o.Items {
		o.Total += item.Price * float64(item.Quantity)
	}
	o.Total = math.Round(o.Total*100) / 100
	return o
}

func (s source) item() Item {
	name := s.pick(materials...) + " " + s.pick(products...)
	if s.chance(15) {
		name += s.pick(", large", ", set of 4", ", black", ` 12"`)
	}
	return Item{
		SKU:      fmt.Sprintf("%s-%05d", s.pick("HM", "KT", "OF", "GD"), s.IntN(100_000)),
		Name:     name,
		Quantity: s.between(1, 6),
		Price:    s.decimal(250, 100),
	}
}

func (s source) builds(rows int) Builds {
	step := func() Step { return Step{Name: s.slug(), Exit: s.IntN(3), Seconds: s.decimal(600, 10)} }
	return Builds{Pipeline: s.slug(), Builds: list(rows, func() Build {
		return Build{
			ID:     s.Int64N(1_000_000),
			Title:  s.sentence(),
			Passed: s.chance(80),
			Author: Author{ID: s.Int64N(500_000), Login: s.login()},
			Labels: sometimes(s, 50, list(s.between(1, 3), s.slug)),
			Steps:  list(s.between(1, 4), step),
		}
	})}
}

func (s source) taskList(rows int) TaskList {
	return TaskList{Project: s.slug(), Tasks: list(rows, func() Task {
		return Task{
			ID:        s.Int64N(100_000),
			Title:     s.sentence(),
			Assignee:  sometimes(s, 60, s.login()),
			State:     s.pick("open", "in_progress", "review", "closed"),
			Milestone: sometimes(s, 40, s.version()),
			Author:    s.login(),
			Comments:  sometimes(s, 70, s.between(1, 40)),
			Priority:  s.IntN(5),
			Estimate:  sometimes(s, 50, s.decimal(40, 2)),
			Blocked:   s.chance(20),
			Updated:   s.instant().Unix(),
			File:      sometimes(s, 50, s.path()),
		}
	})}
}

func (s source) articles(rows int) Articles {
	return Articles{Query: s.phrase(3), Articles: list(rows, func() Article {
		l := languages[s.IntN(len(languages))]
		return Article{
			ID:       s.Int64N(1_000_000),
			Language: l.code,
			URL:      "https://docs.example.com/" + l.code + "/" + s.slug() + "/" + s.slug(),
			Title:    s.clause(l),
			Body:     s.prose(l, s.between(100, 1500)),
		}
	})}
}

func (s source) cluster(name string, entries int) Cluster {
	setting := func() string { return s.pick(nouns...) + "." + s.pick(verbs...) + "_" + s.pick(nouns...) }
	return Cluster{
		Name: name,
		Settings: keyed(entries, setting, func() string {
			return s.pick(s.path(), s.slug(), s.version(), "true", "30s", "8080")
		}),
		Counters: keyed(entries, s.identifier, func() int64 { return s.Int64N(1 << s.between(4, 32)) }),
		// Quotients, unlike prices, need all the digits of a float64.
		Coverage: keyed(entries, s.path, func() float64 { return float64(s.IntN(200)) / float64(s.between(200, 400)) }),
		Services: keyed(entries, s.slug, func() Service {
			return Service{
				Image:    "images.example.com/" + s.slug() + ":" + s.version(),
				Owner:    s.login(),
				Replicas: s.between(1, 24),
				Load:     s.decimal(8, 100),
				Healthy:  s.chance(90),
			}
		}),
	}
}

// callGraph leaves symbols and edges in no order, so sorting them is part of encoding.
func (s source) callGraph(symbols, edges int) CallGraph {
	seen := make(map[string]bool)
	g := CallGraph{Tool: "context_for_task", Symbols: list(symbols, func() Node {
		name := ""
		for name == "" || seen[name] {
			name = "example.com/app/" + s.pick("internal", "pkg") + "/" + s.pick(nouns...) + "." + s.identifier()
		}
		seen[name] = true
		return Node{
			Name:       name,
			Kind:       s.pick("function", "function", "method", "type", "interface", "var"),
			Score:      s.decimal(1, 100),
			Provenance: s.pick("lsp_resolved", "ast_inferred"),
			Distance:   min(s.IntN(5), 2),
		}
	})}
	// An edge has its own copy of a name, as one that was read from an index would.
	end := func() string { return strings.Clone(g.Symbols[s.IntN(symbols)].Name) }
	g.Edges = list(edges, func() Call {
		return Call{Source: end(), Target: end(), Type: s.pick("calls", "calls", "references", "implements", "imports")}
	})
	return g
}

// instant returns a whole second of 2025.
func (s source) instant() time.Time {
	return time.Date(2025, time.January, 1, 0, 0, s.IntN(365*24*60*60), 0, time.UTC)
}

// decimal returns a multiple of 1/parts between 0 and limit.
func (s source) decimal(limit, parts int) float64 {
	return float64(s.between(1, limit*parts)) / float64(parts)
}

func list[T any](n int, next func() T) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = next()
	}
	return values
}

func keyed[T any](n int, key func() string, value func() T) map[string]T {
	m := make(map[string]T, n)
	for len(m) < n {
		m[key()] = value()
	}
	return m
}

// sometimes returns v with the given chance, and the zero value otherwise.
func sometimes[T any](s source, percent int, v T) (result T) {
	if s.chance(percent) {
		result = v
	}
	return result
}
