package main

import (
	"context"
	"fmt"

	"github.com/gcfgen/gcfgen/examples/internal/model"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// ask has the model write a T. If the reply does not decode or fails the check, the model sees
// that reply with the error, and tries once more. A command that fails is not run again.
func ask[T any](ctx context.Context, m model.Command, task string, check func(T) error) (T, error) {
	var none T
	format, err := gcf.Prompt[T]()
	if err != nil {
		return none, err
	}
	prompt := format + "\n" + task + "\n"
	reply, err := m.Ask(ctx, prompt)
	if err != nil {
		return none, err
	}
	value, err := decode(reply, check)
	if err == nil {
		return value, nil
	}

	// The command remembers nothing, so the second prompt repeats the first.
	reply, err = m.Ask(ctx, fmt.Sprintf(retry, prompt, reply, err))
	if err != nil {
		return none, err
	}
	value, err = decode(reply, check)
	if err != nil {
		return none, fmt.Errorf("the second reply is wrong too: %w\n\n%s", err, reply)
	}
	return value, nil
}

const retry = `%s
You replied:

<reply>%s</reply>

That reply has this fault: %v
Write all of it again, corrected.
`

// decode starts from a new value, since a reply that fails may have filled part of one.
func decode[T any](reply string, check func(T) error) (T, error) {
	var value T
	err := gcf.Unmarshal([]byte(reply), &value, gcf.Lenient())
	if err != nil {
		return value, err
	}
	return value, check(value)
}
