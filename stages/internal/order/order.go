// Package order has the comparisons that package cmp lacks.
package order

// FalseFirst compares two truth values for sorting.
func FalseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	default:
		return 1
	}
}

// TrueFirst is the reverse of FalseFirst.
func TrueFirst(a, b bool) int {
	return FalseFirst(b, a)
}
