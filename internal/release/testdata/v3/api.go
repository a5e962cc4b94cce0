package v3

import (
	"context"

	"github.com/gcfgen/gcfgen/generator"
	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

// compiles is never called. It has the names that v1 lacks and the program does not use.
func compiles(ctx context.Context, count func([]byte) int, onError func(context.Context, error)) (text string, err error) {
	var shared delta.Store = delta.NewMemoryStore(delta.MaxStoreBytes(1))
	options := []gcf.Option{
		gcf.Compact(), gcf.References(), gcf.Fields("", ""), gcf.Without("", ""), gcf.DropEmpty(),
		gcf.Budget(1, count), gcf.Budget(1, gcf.EstimateTokens), gcf.Offset(1), gcf.AllowWrongCounts(),
		gcf.MaxInputSize(gcf.InputSizeCeiling), gcf.MaxOutputSize(gcf.DefaultSizeLimit), gcf.MaxDepth(gcf.DepthCeiling),
		delta.Key("", ""), delta.UseStore(shared, onError), delta.UseStore(store{}, onError),
	}
	text, err = gcf.Prompt[Task](options...)
	text = gcf.Repair{}.String() + gcf.MediaType
	err = &gcf.Error{Problem: "", Remedy: "", Option: "", Truncated: true, Err: err}
	var _ interface {
		Is(error) bool
		Unwrap() error
	} = new(gcf.Error)

	header := gcf.Header{
		Profile: gcf.ProfileGeneric, Kind: gcf.KindFull, PackRoot: "", BaseRoot: "", NewRoot: "", SeenToken: "",
		Session: true, References: true, Cut: true, Shortened: true, Offset: 1, Rows: 1, Total: 1,
	}
	header, err = gcf.Inspect([]byte(text))
	if header.Profile == gcf.ProfileGraph || header.Kind == gcf.KindDelta || header.Kind == gcf.KindUnchanged {
		_, err = delta.NewProducer[Task](options...).WithContext(ctx).Respond(Task{}, "")
	}

	_, err = shared.Get(ctx, "", "")
	_, err = shared.Swap(ctx, "", "", nil, nil)
	err = shared.Forget(ctx, "")

	toolOptions := []mcptool.Option{
		mcptool.Canonical(), mcptool.DefaultBudget(1, count), mcptool.FieldsArgument(), mcptool.FormatArgument(),
		mcptool.ForTool("", mcptool.KeepStructured()), mcptool.OnlyWhenSmallerBy(count), mcptool.Skip("", ""),
		mcptool.OnConvert(func(context.Context, string, int, int) {}), mcptool.UseStore(shared, onError),
	}
	var relay mcptool.Relay
	relay, err = mcptool.Proxy(toolOptions...)
	err = relay(ctx, nil, nil)
	_ = generator.Config{Compact: true, Describe: true}
	return mcptool.ConvertText(ctx, "", text, toolOptions...)
}

// store is a user's own, so delta.Store can gain no method.
type store struct{}

func (store) Get(context.Context, string, string) ([]byte, error) { return nil, delta.ErrNotStored }

func (store) Swap(context.Context, string, string, []byte, []byte) (bool, error) { return false, nil }

func (store) Forget(context.Context, string) error { return nil }

// code takes the codes only as long as they are untyped.
type code string

var _ = []code{
	gcf.CodeAmbiguousEdge, gcf.CodeBaseMismatch, gcf.CodeCountMismatch, gcf.CodeCyclicReference,
	gcf.CodeDeltaInvalid, gcf.CodeDuplicateAttachment, gcf.CodeDuplicateFieldName, gcf.CodeDuplicateGroup,
	gcf.CodeDuplicateHeaderField, gcf.CodeDuplicateKey, gcf.CodeDuplicateSymbol, gcf.CodeIOError,
	gcf.CodeInlineWidthMismatch, gcf.CodeInvalidAttachmentMarker, gcf.CodeInvalidConstValue, gcf.CodeInvalidCount,
	gcf.CodeInvalidEdgeSyntax, gcf.CodeInvalidEscape, gcf.CodeInvalidFieldName, gcf.CodeInvalidGroupHeader,
	gcf.CodeInvalidIndent, gcf.CodeInvalidItemID, gcf.CodeInvalidJSON, gcf.CodeInvalidKey,
	gcf.CodeInvalidMissing, gcf.CodeInvalidNodeLine, gcf.CodeInvalidScore, gcf.CodeInvalidSurrogate,
	gcf.CodeInvalidSymbolID, gcf.CodeInvalidUTF8, gcf.CodeLimitExceeded, gcf.CodeMalformedDelta,
	gcf.CodeMalformedHeaderField, gcf.CodeMalformedLine, gcf.CodeMarshalerError, gcf.CodeMissingAttachment,
	gcf.CodeMissingField, gcf.CodeMissingHeader, gcf.CodeMissingProfile, gcf.CodeNoBareColumn,
	gcf.CodeOrphanAttachment, gcf.CodeOrphanInlineAttachment, gcf.CodeOutOfRange, gcf.CodeRootMismatch,
	gcf.CodeRowWidthMismatch, gcf.CodeTabIndentation, gcf.CodeTrailingCharacters, gcf.CodeTruncated,
	gcf.CodeTypeMismatch, gcf.CodeUnknownEdgeReference, gcf.CodeUnknownField, gcf.CodeUnknownProfile,
	gcf.CodeUnknownReference, gcf.CodeUnsupportedType, gcf.CodeUnsupportedValue, gcf.CodeUnterminatedQuote,
	gcf.CodeWrongPayload,
}
