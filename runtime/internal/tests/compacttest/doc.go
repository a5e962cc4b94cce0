// Package compacttest holds gcf.Compact, gcf.Dense and gcf.References to their promises, through the public API.
package compacttest
