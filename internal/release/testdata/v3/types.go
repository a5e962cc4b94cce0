// Package v3 is a user's code that needs what version 3 of wire added. Do not edit it.
package v3

// Task was generated with -describe, and has each kind of required member.
type Task struct {
	// What to do, in one line.
	Title    string   `json:"title" gcf:",required"`
	Priority Priority `json:"priority"`
	Steps    []Step   `json:"steps" gcf:",required"` // in order
	*Review
}

// Step is a row.
type Step struct {
	Name    string `json:"name" gcf:",required"`
	Minutes int    `json:"minutes" gcf:",omitempty,required"`
}

// Review may be left out as a whole.
type Review struct {
	Reviewer string `json:"reviewer" gcf:",required"`
	Note     string `json:"note,omitempty"`
}

// Priority has constants.
type Priority string

// The priorities.
const (
	Low  Priority = "low"
	High Priority = "high"
)
