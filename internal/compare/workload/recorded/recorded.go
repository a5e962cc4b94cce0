// Package recorded holds the real workloads: responses of public APIs, in the
// types that Go programs hold them in. GitHub's and Kubernetes's are those of
// their Go clients; the others follow their documents field for field.
//
// Each has one payload, so the branch predictor learns part of it, for every codec alike.
//
// The responses are not in the repository. To add one, name its type in the
// gcfgen directive below, add a line to Load and run go generate.
package recorded

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gcfgen/gcfgen/internal/compare/workload"
)

//go:generate go tool gcfgen -type=Issues,Pulls,Repositories,Notifications,Pods,Nodes,Catalog,Earthquakes,Incidents

// Load reads every real workload from dir, which is ../shared/responses from the repository's root.
func Load(dir string) ([]workload.Workload, error) {
	responses := []struct {
		name, file string
		define     func(name string, data []byte) (workload.Workload, error)
	}{
		{"issues", "github/issues.json", define[Issues]},
		{"pulls", "github/pulls.json", define[Pulls]},
		{"repos", "github/search-repos.json", define[Repositories]},
		{"notifications", "github/notifications.json", define[Notifications]},
		{"pods", "kubernetes/pods.json", define[Pods]},
		{"pods-bare", "kubernetes/pods.json", defineBarePods},
		{"nodes", "kubernetes/nodes.json", define[Nodes]},
		{"citm", "benchmarks/citm_catalog.json", define[Catalog]},
		{"quakes", "geojson/usgs-earthquakes.json", define[Earthquakes]},
		{"slack", "slack/status-history.json", define[Incidents]},
	}
	loads := make([]workload.Workload, len(responses))
	for i, r := range responses {
		path := filepath.Join(dir, r.file)
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		loads[i], err = r.define(r.name, data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return loads, nil
}

// defineBarePods leaves out managedFields, the raw JSON that kubectl and most tools drop.
func defineBarePods(name string, data []byte) (workload.Workload, error) {
	w, err := define[Pods](name, data)
	if err != nil {
		return w, err
	}
	pods := w.Payloads()[0].(*Pods)
	for i := range pods.Items {
		pods.Items[i].ManagedFields = nil
	}
	w = workload.Real(name, pods)
	w.Variant = true
	return w, nil
}

// define passes the response through its type once. That drops what no codec
// would bring back, such as an empty list under omitempty or the spaces in raw JSON.
func define[T any](name string, data []byte) (workload.Workload, error) {
	var value T
	if err := json.Unmarshal(data, &value); err != nil {
		return workload.Workload{}, err
	}
	var settled bytes.Buffer
	enc := json.NewEncoder(&settled)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(&value); err != nil {
		return workload.Workload{}, err
	}
	payload := new(T)
	err := json.Unmarshal(settled.Bytes(), payload)
	return workload.Real(name, payload), err
}
