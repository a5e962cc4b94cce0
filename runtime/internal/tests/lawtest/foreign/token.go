package foreign

// Token hides itself, but only where encoding/json stands on encoding/json/v2.
type Token struct{ Value string }
