// Package budget holds the default token estimate of graph.Pack against the o200k_base tokenizer.
package budget
