// Package compacttest holds gcf.Compact and gcf.References to their promises, through the public API.
package compacttest
