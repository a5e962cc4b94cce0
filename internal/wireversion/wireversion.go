// Package wireversion numbers the contract between generated code and runtime/wire.
package wireversion

// Number is written into each generated file, and a file with another does not compile. Raise it
// whenever the runtime changes what it asks of generated code, and then regenerate.
const Number = 5
