// Package fittest holds field selection and budgets to their promises, through the public API.
package fittest
