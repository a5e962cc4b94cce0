package speed

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestConversionsTakesResponsesOfTheRightSize(t *testing.T) {
	dir := t.TempDir()
	if report, err := Conversions(dir, time.Millisecond); err != nil || !strings.Contains(report, "left out") {
		t.Errorf("without responses: %q, %v", report, err)
	}
	if err := os.Mkdir(filepath.Join(dir, "jobs"), 0o750); err != nil {
		t.Fatal(err)
	}
	for name, rows := range map[string]int{"few.json": 10, "many.json": 3000} {
		text := "[" + strings.Repeat(`{"id":1,"state":"passed"},`, rows) + `{"id":2,"state":"failed"}]`
		if err := os.WriteFile(filepath.Join(dir, "jobs", name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	report, err := Conversions(dir, time.Millisecond)
	if err != nil || !strings.Contains(report, "| jobs/many ") || strings.Contains(report, "jobs/few") || strings.Count(report, "µs GCF") != 4 {
		t.Errorf("want four figures for jobs/many alone; got %v\n%s", err, report)
	}
}
