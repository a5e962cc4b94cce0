// Package shapes has one declaration of each kind.
package shapes

const Sides, corners = 4, 4

var Unit Box[int]

type Box[T any] struct{ Side T }

func New() *Box[int] { return nil }

func (b *Box[T]) Grow() {}

type hidden struct{}

func (hidden) Shrink() {}
