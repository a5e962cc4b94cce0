// Package interop tests gcfgen against the official TypeScript SDK, which speaks GCF 3.5: for the
// same seeded values both write the same bytes, and each reads what the other wrote. The SDK also
// reads the compact layout, and parses references.
package interop
