package main

import (
	"fmt"
	"regexp"
	"strings"
)

// batchLine returns the line on which cmd.exe runs a batch file and takes each argument as text.
// With /s it removes just the outer quotes.
func batchLine(args []string) (string, error) {
	quoted := make([]string, len(args))
	for i, arg := range args {
		if strings.ContainsAny(arg, "\r\n") {
			return "", fmt.Errorf("a batch file cannot take the argument %q, which has a line break", arg)
		}
		// Backslashes before a quote would escape it. A percent sign has no escape, but starts no variable
		// if the expansion of an empty one follows it.
		arg = regexp.MustCompile(`(\\*)("|$)`).ReplaceAllString(arg, "$1$1$2$2")
		quoted[i] = `"` + strings.ReplaceAll(arg, "%", "%%cd:~,%") + `"`
	}
	return `cmd.exe /d /e:on /v:off /s /c "` + strings.Join(quoted, " ") + `"`, nil
}
