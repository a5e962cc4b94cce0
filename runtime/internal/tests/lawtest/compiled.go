package lawtest

import (
	"encoding/json"
	"errors"
	"time"
)

// These reach what only a generated encoder has: the survey, and the ways from there to the planner.

//go:generate go tool gcfgen -type=Tickets,Board,Loose,Outcomes

// Outcomes has interfaces with methods, which reach the runtime by their addresses.
type Outcomes []struct {
	ID    int
	Cause error
	Step  struct {
		Number int
		Cause  error
	}
}

// Tickets is a table in the style of an API client, whose rows may be nil.
type Tickets []*Ticket

// Ticket has runs of optional strings, structs that may flatten, and lists before and after its last cell.
type Ticket struct {
	ID     *int64    `json:"id,omitempty"`
	Title  *string   `json:"title,omitempty"`
	Body   *string   `json:"body,omitempty"`
	State  *string   `json:"state,omitempty"`
	Author *Account  `json:"author,omitempty"`
	Owner  *Account  `json:"owner"`
	Marks  []Mark    `json:"marks,omitempty"`
	URL    *string   `json:"a_name_that_is_longer_than_one_block_of_text,omitempty"`
	Kind   *string   `json:"app.example/kind,omitempty"`
	Opened *Moment   `json:"opened,omitempty"`
	Score  float64   `json:"score"`
	Steps  []Address `json:"steps,omitempty"`
	*Origin
	None   [0]Mark `json:"none,omitzero"`
	Blocks []int   `json:"blocks"`
}

// Origin has structs that are reached through embedded pointers.
type Origin struct {
	Site Mark `json:"site"`
	*Mirror
}

// Mirror is embedded in Origin.
type Mirror struct {
	Backup *Mark `json:"backup,omitempty"`
}

// Account flattens unless it has teams, or nothing at all.
type Account struct {
	Login *string  `json:"login,omitempty"`
	Name  *string  `json:"name,omitempty"`
	Admin *bool    `json:"admin"`
	Home  *Address `json:"home,omitempty"`
	Boss  *Account `json:"boss,omitempty"`
	Desk  *Point   `json:"desk"`
	Teams []string `json:"teams,omitempty"`
}

// Mark has the same columns in every table.
type Mark struct {
	Text  string
	Level Level
}

// Moment is written as the time that it embeds.
type Moment struct{ time.Time }

// Board has small tables of fixed columns inside each other.
type Board struct {
	Lanes map[string]*Mark
	Rows  []struct {
		Marks []Mark
		Areas []struct {
			ID     int
			Blocks []int64
		}
		Zero  [0]Mark
		Words []string
		Same  struct{ A, B bool }
	}
}

// Loose has rows whose columns their type does not tell.
type Loose []struct {
	Labels map[string]Level `json:"labels,omitempty"`
	Value  any              `json:"value"`
	Raw    json.RawMessage  `json:"raw,omitempty"`
	Inner  struct {
		Count int64    `json:"count,string"`
		Probe *Probe   `json:"probe,omitempty"`
		Texts []string `json:"texts,omitempty"`
	} `json:"inner"`
	Probes []Probe `json:"probes,omitempty"`
}

// Probe marshals itself to one of probeTexts, and counts the calls.
type Probe struct{ Choice uint8 }

var probeCalls int

// The first text stands for an error, and the next few are no JSON that GCF carries.
var probeTexts = []string{
	``, `{"a":{},"a":{}}`, `{"a":{"b":1,}}`, `"a"b"`, "{\"\xff\":{}}", `{"a":"x`, `{"a":{}}}`, `{"a":01}`, `{"a\\`,
	`null`, `7`, `"7"`, `"a b"`, `"\u00e9"`, `{}`, `[]`, `{"f:a":{".":{},"k:{\"x\":1}":{"b":{}}},"c":{}}`, `{"a":"x|y","b":null,"c":true,"d":12}`,
	`{"":{"null":"null"}}`, `{ "a": 1 }`, `{"a":{"x":1},"b":{"x":2},"c":{"x":3}}`, `[{"k":1},{"k":2}]`, `{"a":-1.5,"b":[1]}`, `{"a":{"b":{"c":{"d":{}}}}}`,
}

const faultyProbes = 9

// MarshalJSON gives a faulty text for the highest choices only.
func (p Probe) MarshalJSON() ([]byte, error) {
	probeCalls++
	i := faultyProbes + int(p.Choice)%(len(probeTexts)-faultyProbes)
	if p.Choice > 255-faultyProbes {
		i = int(255 - p.Choice)
	}
	if i == 0 {
		return nil, errors.New("the probe fails")
	}
	return []byte(probeTexts[i]), nil
}
