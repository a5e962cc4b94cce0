module github.com/gcfgen/gcfgen

go 1.26.0

require (
	github.com/dave/jennifer v1.7.1
	github.com/fatih/structtag v1.2.0
	github.com/rogpeppe/go-internal v1.14.1
	github.com/tiktoken-go/tokenizer v0.10.0
	golang.org/x/text v0.3.8
	golang.org/x/tools v0.50.0
	pgregory.net/rapid v1.3.0
)

require (
	github.com/dlclark/regexp2/v2 v2.5.1 // indirect
	golang.org/x/mod v0.41.0 // indirect
	golang.org/x/sync v0.23.0 // indirect
	golang.org/x/sys v0.48.0 // indirect
)

tool github.com/gcfgen/gcfgen/cmd/gcfgen
