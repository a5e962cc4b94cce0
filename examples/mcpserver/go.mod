module github.com/gcfgen/gcfgen/examples/mcpserver

go 1.26.0

replace (
	github.com/gcfgen/gcfgen => ../..
	github.com/gcfgen/gcfgen/runtime/mcpsdk => ../../runtime/mcpsdk
)

require (
	github.com/gcfgen/gcfgen v0.0.0
	github.com/gcfgen/gcfgen/runtime/mcpsdk v0.0.0
	github.com/modelcontextprotocol/go-sdk v1.8.0
	golang.org/x/tools v0.50.0
)

require (
	github.com/dave/jennifer v1.7.1 // indirect
	github.com/fatih/structtag v1.2.0 // indirect
	github.com/google/jsonschema-go v0.4.3 // indirect
	github.com/segmentio/asm v1.1.3 // indirect
	github.com/segmentio/encoding v0.5.4 // indirect
	github.com/yosida95/uritemplate/v3 v3.0.2 // indirect
	golang.org/x/mod v0.41.0 // indirect
	golang.org/x/oauth2 v0.35.0 // indirect
	golang.org/x/sync v0.23.0 // indirect
	golang.org/x/sys v0.48.0 // indirect
	golang.org/x/time v0.15.0 // indirect
)

tool github.com/gcfgen/gcfgen/cmd/gcfgen
