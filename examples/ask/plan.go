package main

import "fmt"

// Plan is what the model writes. With -describe, the comments of its fields and the values of
// Priority go into the prompt, so they are written for the model.
//
//go:generate go tool gcfgen -describe
type Plan struct {
	// The aim, in one sentence.
	Goal string `json:"goal" gcf:",required"`
	// In the order in which to do them.
	Steps []Step `json:"steps" gcf:",required"`
}

// Step is one piece of work.
type Step struct {
	// Starts with a verb.
	Title    string   `json:"title" gcf:",required"`
	Priority Priority `json:"priority" gcf:",required"`
	// An estimate for one person.
	Hours float64 `json:"hours" gcf:",required"`
	// What could go wrong, if anything.
	Risk string `json:"risk,omitempty"`
}

// Priority says whether a step can be left out.
type Priority string

// The priorities.
const (
	Must   Priority = "must"
	Should Priority = "should"
	Could  Priority = "could"
)

// check holds the rules that decoding does not know. Its error goes back to the model.
func (p Plan) check() error {
	for i, step := range p.Steps {
		if step.Priority != Must && step.Priority != Should && step.Priority != Could {
			return fmt.Errorf("steps[%d].priority is %q; write %s, %s or %s", i, step.Priority, Must, Should, Could)
		}
	}
	return nil
}
