package wire

import "github.com/gcfgen/gcfgen/internal/wireversion"

// RegenerateWithGoGenerate has this package's version as its length. Each generated file assigns it
// an array of the length that it was written for, so on a mismatch the compiler prints this name.
type RegenerateWithGoGenerate [wireversion.Number]struct{}

// Files of versions 1 to 3 use one of these as a constant, which fails with the same name.
var (
	UpgradeGcfgenForV1 RegenerateWithGoGenerate
	UpgradeGcfgenForV2 RegenerateWithGoGenerate
	UpgradeGcfgenForV3 RegenerateWithGoGenerate
)
