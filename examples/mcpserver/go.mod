module github.com/gcfgen/gcfgen/examples/mcpserver

go 1.26.0

replace github.com/gcfgen/gcfgen => ../..

require golang.org/x/tools v0.53.0

require (
	github.com/dave/jennifer v1.7.1 // indirect
	github.com/fatih/structtag v1.2.0 // indirect
	github.com/gcfgen/gcfgen v0.0.0-00010101000000-000000000000 // indirect
	golang.org/x/mod v0.44.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
)

tool github.com/gcfgen/gcfgen/cmd/gcfgen
