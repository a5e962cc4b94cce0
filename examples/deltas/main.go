// Deltas polls a queue of jobs, as an agent would through a tool, and prints each answer. The first
// has all jobs, and later ones only what has changed.
//
//	go generate ./examples/deltas
//	go run ./examples/deltas
package main

import (
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/gcfgen/gcfgen/runtime/delta"
)

// Queue is the tool's result: a keyed set, because its one field is a slice of flat rows with a key.
//
//go:generate go tool gcfgen
type Queue struct {
	Jobs []Job `json:"jobs"`
}

// Job is one row.
type Job struct {
	ID     int    `json:"id" gcf:",key"`
	Target string `json:"target"`
	State  string `json:"state"`
	Error  string `json:"error,omitempty"`
}

func main() {
	if err := run(os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "deltas:", err)
		os.Exit(1)
	}
}

func run(out io.Writer) error {
	producer := delta.NewProducer[Queue]() // in the server
	consumer := delta.NewConsumer[Queue]() // in the client

	var queue Queue
	for id := range 30 {
		queue.Jobs = append(queue.Jobs, Job{ID: id, Target: fmt.Sprintf("//services/shard%d:test", id), State: "queued"})
	}
	for _, step := range []struct {
		event  string
		change func()
		lost   bool
	}{
		{event: "the first query", change: func() {}},
		{event: "nothing has happened", change: func() {}},
		{event: "a job starts", change: func() { queue.Jobs[0].State = "running" }},
		{event: "it fails, and this reply is lost", lost: true, change: func() { queue.Jobs[0].State, queue.Jobs[0].Error = "failed", "timeout" }},
		{event: "another is cancelled", change: func() { queue.Jobs = slices.Delete(queue.Jobs, 1, 2) }},
	} {
		step.change()
		reply, err := producer.Respond(queue, consumer.Root())
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "--- %s: %d bytes\n%s", step.event, len(reply), reply)
		if step.lost {
			continue
		}
		current, err := consumer.Apply(reply)
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "--- the client has %d jobs, and the first is %s\n\n", len(current.Jobs), current.Jobs[0].State)
	}
	return nil
}
