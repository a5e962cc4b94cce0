package gcf

import "github.com/gcfgen/gcfgen/runtime/internal/fault"

// The values of an [Error]'s Code that the specification names (section 16.5). Each is its name in
// snake case: CodeCountMismatch is "count_mismatch".
const (
	CodeMissingHeader        = fault.MissingHeader
	CodeMissingProfile       = fault.MissingProfile
	CodeUnknownProfile       = fault.UnknownProfile
	CodeMalformedHeaderField = fault.MalformedHeaderField
	CodeDuplicateHeaderField = fault.DuplicateHeaderField

	CodeUnterminatedQuote       = fault.UnterminatedQuote
	CodeInvalidEscape           = fault.InvalidEscape
	CodeTrailingCharacters      = fault.TrailingCharacters
	CodeInvalidMissing          = fault.InvalidMissing
	CodeInvalidAttachmentMarker = fault.InvalidAttachmentMarker
	CodeInvalidSurrogate        = fault.InvalidSurrogate
	CodeInvalidUTF8             = fault.InvalidUTF8
	CodeOutOfRange              = fault.OutOfRange

	CodeDuplicateKey           = fault.DuplicateKey
	CodeDuplicateFieldName     = fault.DuplicateFieldName
	CodeRowWidthMismatch       = fault.RowWidthMismatch
	CodeCountMismatch          = fault.CountMismatch
	CodeInvalidCount           = fault.InvalidCount
	CodeTabIndentation         = fault.TabIndentation
	CodeInvalidIndent          = fault.InvalidIndent
	CodeInvalidItemID          = fault.InvalidItemID
	CodeOrphanAttachment       = fault.OrphanAttachment
	CodeOrphanInlineAttachment = fault.OrphanInlineAttachment
	CodeMissingAttachment      = fault.MissingAttachment
	CodeDuplicateAttachment    = fault.DuplicateAttachment
	CodeInlineWidthMismatch    = fault.InlineWidthMismatch
	CodeInvalidConstValue      = fault.InvalidConstValue
	CodeNoBareColumn           = fault.NoBareColumn
	CodeInvalidGroupHeader     = fault.InvalidGroupHeader
	CodeDuplicateGroup         = fault.DuplicateGroup

	CodeInvalidNodeLine      = fault.InvalidNodeLine
	CodeInvalidSymbolID      = fault.InvalidSymbolID
	CodeInvalidScore         = fault.InvalidScore
	CodeInvalidEdgeSyntax    = fault.InvalidEdgeSyntax
	CodeUnknownEdgeReference = fault.UnknownEdgeReference
	CodeMalformedDelta       = fault.MalformedDelta
	CodeBaseMismatch         = fault.BaseMismatch
	CodeRootMismatch         = fault.RootMismatch
	CodeDeltaInvalid         = fault.DeltaInvalid
)

// The values of an [Error]'s Code for faults that the specification does not name.
const (
	CodeTruncated        = fault.Truncated
	CodeIOError          = fault.IO
	CodeMalformedLine    = fault.MalformedLine
	CodeInvalidKey       = fault.InvalidKey
	CodeInvalidFieldName = fault.InvalidFieldName
	CodeInvalidJSON      = fault.InvalidJSON
	CodeWrongPayload     = fault.WrongPayload
	CodeTypeMismatch     = fault.TypeMismatch
	CodeUnknownField     = fault.UnknownField
	CodeMissingField     = fault.MissingField
	CodeUnsupportedType  = fault.UnsupportedType
	CodeUnsupportedValue = fault.UnsupportedValue
	CodeMarshalerError   = fault.Marshaler
	CodeLimitExceeded    = fault.LimitExceeded
	CodeDuplicateSymbol  = fault.DuplicateSymbol
	CodeAmbiguousEdge    = fault.AmbiguousEdge
	CodeUnknownReference = fault.UnknownReference
	CodeCyclicReference  = fault.CyclicReference
)
