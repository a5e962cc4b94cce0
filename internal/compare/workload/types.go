package workload

import "time"

//msgp:tag json
//msgp:timezone utc

// An Index is the result of a code search: one flat table.
type Index struct {
	Query   string   `json:"query"`
	Symbols []Symbol `json:"symbols"`
}

// A Symbol is a row of an Index.
type Symbol struct {
	ID       int64   `json:"id"`
	Name     string  `json:"name"`
	Kind     string  `json:"kind"`
	Path     string  `json:"path"`
	Line     int     `json:"line"`
	Score    float64 `json:"score"`
	Exported bool    `json:"exported"`
	Summary  string  `json:"summary"`
}

// An OrderPage is a table whose rows hold an object, a table and a list.
type OrderPage struct {
	Cursor string  `json:"cursor"`
	Orders []Order `json:"orders"`
}

// An Order is a row of an OrderPage.
type Order struct {
	ID       string    `json:"id"`
	Placed   time.Time `json:"placed"`
	Status   string    `json:"status"`
	Total    float64   `json:"total"`
	Customer Customer  `json:"customer"`
	Items    []Item    `json:"items"`
	Tags     []string  `json:"tags"`
}

// A Customer is the buyer of an Order.
type Customer struct {
	ID    int64  `json:"id"`
	Name  string `json:"name"`
	Email string `json:"email"`
	City  string `json:"city"`
}

// An Item is a line of an Order.
type Item struct {
	SKU      string  `json:"sku"`
	Name     string  `json:"name"`
	Quantity int     `json:"quantity"`
	Price    float64 `json:"price"`
}

// Builds is a table whose rows hold an object, a table and sometimes a list.
type Builds struct {
	Pipeline string  `json:"pipeline"`
	Builds   []Build `json:"builds"`
}

// A Build is a row of Builds.
type Build struct {
	ID     int64    `json:"id"`
	Title  string   `json:"title"`
	Passed bool     `json:"passed"`
	Author Author   `json:"author"`
	Labels []string `json:"labels,omitempty"`
	Steps  []Step   `json:"steps"`
}

// An Author is who started a Build.
type Author struct {
	ID    int64  `json:"id"`
	Login string `json:"login"`
}

// A Step is a part of a Build.
type Step struct {
	Name    string  `json:"name"`
	Exit    int     `json:"exit"`
	Seconds float64 `json:"seconds"`
}

// A TaskList is a table whose rows differ in the fields they have.
type TaskList struct {
	Project string `json:"project"`
	Tasks   []Task `json:"tasks"`
}

// A Task is a row of a TaskList. Six of its twelve fields are optional.
type Task struct {
	ID        int64   `json:"id"`
	Title     string  `json:"title"`
	Assignee  string  `json:"assignee,omitempty"`
	State     string  `json:"state"`
	Milestone string  `json:"milestone,omitempty"`
	Author    string  `json:"author"`
	Comments  int     `json:"comments,omitempty"`
	Priority  int     `json:"priority"`
	Estimate  float64 `json:"estimate,omitempty"`
	Blocked   bool    `json:"blocked,omitempty"`
	Updated   int64   `json:"updated"`
	File      string  `json:"file,omitempty"`
}

// Articles is a table of long strings, most of them not ASCII.
type Articles struct {
	Query    string    `json:"query"`
	Articles []Article `json:"articles"`
}

// An Article is a row of Articles. Its body may span lines.
type Article struct {
	ID       int64  `json:"id"`
	Language string `json:"language"`
	URL      string `json:"url"`
	Title    string `json:"title"`
	Body     string `json:"body"`
}

// A Cluster holds maps of scalars and a map of structs. Without its name it is an object of
// objects, which canonical GCF writes as one table with a column for every key of every map.
type Cluster struct {
	Name     string             `json:"name,omitempty"`
	Settings map[string]string  `json:"settings"`
	Counters map[string]int64   `json:"counters"`
	Coverage map[string]float64 `json:"coverage"`
	Services map[string]Service `json:"services"`
}

// A Service is an entry of a Cluster.
type Service struct {
	Image    string  `json:"image"`
	Owner    string  `json:"owner"`
	Replicas int     `json:"replicas"`
	Load     float64 `json:"load"`
	Healthy  bool    `json:"healthy"`
}

// A CallGraph is a payload in the graph profile.
type CallGraph struct {
	Tool    string `json:"tool" gcf:",tool"`
	Symbols []Node `json:"symbols" gcf:",symbols"`
	Edges   []Call `json:"edges" gcf:",edges"`
}

// A Node is a symbol of a CallGraph.
type Node struct {
	Name       string  `json:"name" gcf:",qname"`
	Kind       string  `json:"kind" gcf:",kind"`
	Score      float64 `json:"score" gcf:",score"`
	Provenance string  `json:"provenance" gcf:",provenance"`
	Distance   int     `json:"distance" gcf:",distance"`
}

// A Call is an edge of a CallGraph.
type Call struct {
	Source string `json:"source" gcf:",source"`
	Target string `json:"target" gcf:",target"`
	Type   string `json:"type" gcf:",type"`
}
