package v2

import (
	"encoding/json"
	"fmt"
)

var login = Login{User: "ada", Password: "hunter2"}

// Write returns a payload of each kind, by name.
func Write() (map[string][]byte, error) {
	data, err := login.MarshalGCF()
	if err != nil {
		return nil, err
	}
	var got, want Login
	asJSON, err := json.Marshal(login)
	if err != nil || json.Unmarshal(asJSON, &want) != nil || got.UnmarshalGCF(data) != nil || got != want {
		return nil, fmt.Errorf("login: wrote %q, where encoding/json writes %s", data, asJSON)
	}
	return map[string][]byte{"login": data}, nil
}

// Read checks what Write returned, under any toolchain.
func Read(payloads map[string][]byte) error {
	var got Login
	if err := got.UnmarshalGCF(payloads["login"]); err != nil || got.User != login.User {
		return fmt.Errorf("login: got %+v, %v", got, err)
	}
	return nil
}
