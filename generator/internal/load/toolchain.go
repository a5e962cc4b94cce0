package load

import (
	"context"
	"fmt"
	"go/token"
	"go/version"
	"os/exec"
	"runtime"
	"strings"

	"golang.org/x/tools/go/packages"
)

const rebuild = `run it as "go tool gcfgen", or install it again with that toolchain`

// lag names both versions if the go command for dir is of a later release than
// built this program, whose parser and type checker are those of its own release.
// Otherwise it returns "".
func lag(ctx context.Context, dir string) string {
	cmd := exec.CommandContext(ctx, "go", "env", "GOVERSION")
	cmd.Dir = dir
	// This only explains another failure, which stands if there is no answer.
	out, _ := cmd.Output()
	built, _, _ := strings.Cut(runtime.Version(), " ")
	running, _, _ := strings.Cut(strings.TrimSpace(string(out)), " ")
	if !version.IsValid(built) || version.Compare(version.Lang(built), version.Lang(running)) >= 0 {
		return ""
	}
	return fmt.Sprintf("this gcfgen was built with %s, and the toolchain is %s", built, running)
}

// doubtAge adds to a complaint about the source that the cause may be gcfgen's age.
func (p *Package) doubtAge(report func(token.Position, string, ...any)) {
	if versions := p.lag(); versions != "" {
		report(token.Position{Filename: p.Dir}, "%s, so it may be too old for this source; %s", versions, rebuild)
	}
}

// readable returns an error if the compiler's description of some package could not be read.
// That stops the run, even if no selected type seems to need the package: a type that was
// read by half, perhaps without its marshaler, may have got into other packages.
func readable(cfg *packages.Config, loaded []*packages.Package) error {
	for pkg := range packages.Postorder(loaded) {
		for _, failure := range pkg.Errors {
			if failure.Kind != packages.UnknownError || pkg.Types == nil || pkg.Types.Complete() {
				continue
			}
			if versions := lag(cfg.Context, cfg.Dir); versions != "" {
				return fmt.Errorf("%s, so it is too old to read package %s; %s", versions, pkg.ID, rebuild)
			}
			return fmt.Errorf("%s: %s", pkg.ID, failure.Msg)
		}
	}
	return nil
}
