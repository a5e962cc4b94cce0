package v3

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

var tasks = map[string]Task{
	"task":     {Title: "Ship", Priority: High, Steps: []Step{{"tag", 0}, {"announce", 5}}},
	"reviewed": {Title: "Rest", Priority: Low, Review: &Review{Reviewer: "ada"}},
}

// Write returns a payload of each kind, by name.
func Write() (map[string][]byte, error) {
	payloads := map[string][]byte{}
	for name, task := range tasks {
		data, err := task.MarshalGCF()
		if err != nil {
			return nil, err
		}
		payloads[name] = data
	}
	return payloads, errors.Join(checkRequired(), checkDescription())
}

// Read checks what Write returned.
func Read(payloads map[string][]byte) error {
	for name, want := range tasks {
		var got Task
		if err := got.UnmarshalGCF(payloads[name]); err != nil || !reflect.DeepEqual(got, want) {
			return fmt.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
	return nil
}

func checkRequired() error {
	for path, body := range map[string]string{
		"title":            "title=-\nsteps=-\n",
		"steps[1].minutes": "title=a\n## steps [2]{name,minutes}\na|1\nb|~\n",
		"reviewer":         "title=a\nsteps=-\nnote=b\n",
	} {
		err := new(Task).UnmarshalGCF([]byte("GCF profile=generic\n" + body))
		if e, ok := errors.AsType[*gcf.Error](err); !ok || e.Code != gcf.CodeMissingField || e.Path != path {
			return fmt.Errorf("without %s: got %v", path, err)
		}
	}
	return nil
}

func checkDescription() error {
	comments, constants := new(Task).GCFDescribe()
	path := reflect.TypeFor[Task]().PkgPath()
	if comments[path+".Task.Steps"] != "in order" || constants[path+".Priority"]["High"] != "high" {
		return fmt.Errorf("GCFDescribe: got %v and %v", comments, constants)
	}
	return nil
}
