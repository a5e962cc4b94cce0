module github.com/gcfgen/gcfgen/internal/compare

go 1.26.0

replace github.com/gcfgen/gcfgen => ../..

require (
	github.com/bytedance/sonic v1.15.5
	github.com/gcfgen/gcfgen v0.0.0-00010101000000-000000000000
	github.com/goccy/go-json v0.12.0
	github.com/klauspost/cpuid/v2 v2.2.9
	github.com/mailru/easyjson v0.9.2
	github.com/tinylib/msgp v1.6.5
)

require (
	github.com/bytedance/gopkg v0.1.3 // indirect
	github.com/bytedance/sonic/loader v0.5.3 // indirect
	github.com/cloudwego/base64x v0.1.6 // indirect
	github.com/dave/jennifer v1.7.1 // indirect
	github.com/fatih/structtag v1.2.0 // indirect
	github.com/josharian/intern v1.0.0 // indirect
	github.com/philhofer/fwd v1.2.0 // indirect
	github.com/twitchyliquid64/golang-asm v0.15.1 // indirect
	golang.org/x/arch v0.0.0-20210923205945-b76863e36670 // indirect
	golang.org/x/mod v0.44.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/tools v0.53.0 // indirect
)

tool (
	github.com/gcfgen/gcfgen/cmd/gcfgen
	github.com/mailru/easyjson/easyjson
	github.com/tinylib/msgp
)
