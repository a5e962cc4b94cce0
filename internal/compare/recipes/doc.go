// Package recipes tests those recipes of docs/recipes.md that need a module which the runtime does not.
package recipes
