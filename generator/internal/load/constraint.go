package load

import (
	"go/ast"
	"go/build/constraint"
	"slices"
	"strings"
)

// buildLine returns the file's //go:build constraint, or nil.
func buildLine(syntax *ast.File) constraint.Expr {
	for _, group := range syntax.Comments {
		for _, comment := range group.List {
			if comment.Pos() < syntax.Package && constraint.IsGoBuild(comment.Text) {
				// The go command reports a malformed line.
				expr, _ := constraint.Parse(comment.Text)
				return expr
			}
		}
	}
	return nil
}

// nameConstraint returns what a name such as stat_linux_arm64.go implies, or nil.
func nameConstraint(name string) constraint.Expr {
	stem, _, _ := strings.Cut(name, ".")
	words := strings.Split(strings.TrimSuffix(stem, "_test"), "_")[1:]
	n := len(words)
	switch {
	case n > 1 && isOS(words[n-2]) && isArch(words[n-1]):
		return and(&constraint.TagExpr{Tag: words[n-2]}, &constraint.TagExpr{Tag: words[n-1]})
	case n > 0 && (isOS(words[n-1]) || isArch(words[n-1])):
		return &constraint.TagExpr{Tag: words[n-1]}
	}
	return nil
}

func and(x, y constraint.Expr) constraint.Expr {
	switch {
	case implies(x, y):
		return x
	case x == nil:
		return y
	}
	return &constraint.AndExpr{X: x, Y: y}
}

// implies reports whether y plainly holds wherever x does.
func implies(x, y constraint.Expr) bool {
	if both, ok := x.(*constraint.AndExpr); ok && (implies(both.X, y) || implies(both.Y, y)) {
		return true
	}
	return y == nil || text(x) == text(y)
}

func text(expr constraint.Expr) string {
	if expr == nil {
		return ""
	}
	return expr.String()
}

// tagsOf returns the tags that expr mentions, sorted.
func tagsOf(expr constraint.Expr) []string {
	var tags []string
	if expr != nil {
		// Eval is documented to visit every tag.
		expr.Eval(func(tag string) bool {
			tags = append(tags, tag)
			return false
		})
	}
	slices.Sort(tags)
	return slices.Compact(tags)
}
