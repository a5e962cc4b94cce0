package v2

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"time"
)

var (
	login  = Login{User: "ada", Password: "hunter2"}
	stock  = Stock{{"A-1", 2}, {"B-2", 1}}
	ticket = Ticket{Body: new("It leaks."), Comments: 3, Opened: &Stamp{time.Date(2026, 3, 1, 9, 30, 0, 0, time.UTC)}}
)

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
	stockData, stockErr := stock.MarshalGCF()
	ticketData, ticketErr := ticket.MarshalGCF()
	return map[string][]byte{"login": data, "stock": stockData, "ticket": ticketData}, errors.Join(stockErr, ticketErr)
}

// Read checks what Write returned, under any toolchain.
func Read(payloads map[string][]byte) error {
	var got Login
	if err := got.UnmarshalGCF(payloads["login"]); err != nil || got.User != login.User {
		return fmt.Errorf("login: got %+v, %v", got, err)
	}
	var gotStock Stock
	if err := gotStock.UnmarshalGCF(payloads["stock"]); err != nil || !reflect.DeepEqual(gotStock, stock) {
		return fmt.Errorf("stock: got %+v, %v", gotStock, err)
	}
	var gotTicket Ticket
	if err := gotTicket.UnmarshalGCF(payloads["ticket"]); err != nil || !reflect.DeepEqual(gotTicket, ticket) {
		return fmt.Errorf("ticket: got %+v, %v", gotTicket, err)
	}
	return nil
}
