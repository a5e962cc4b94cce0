package fault

// The categories of the specification (section 16.5) and its fixtures.
const (
	MissingHeader        = "missing_header"
	MissingProfile       = "missing_profile"
	UnknownProfile       = "unknown_profile"
	MalformedHeaderField = "malformed_header_field"
	DuplicateHeaderField = "duplicate_header_field"

	UnterminatedQuote       = "unterminated_quote"
	InvalidEscape           = "invalid_escape"
	TrailingCharacters      = "trailing_characters"
	InvalidMissing          = "invalid_missing"
	InvalidAttachmentMarker = "invalid_attachment_marker"
	InvalidSurrogate        = "invalid_surrogate"
	InvalidUTF8             = "invalid_utf8"
	OutOfRange              = "out_of_range"

	DuplicateKey           = "duplicate_key"
	DuplicateFieldName     = "duplicate_field_name"
	RowWidthMismatch       = "row_width_mismatch"
	CountMismatch          = "count_mismatch"
	InvalidCount           = "invalid_count"
	TabIndentation         = "tab_indentation"
	InvalidIndent          = "invalid_indent"
	InvalidItemID          = "invalid_item_id"
	OrphanAttachment       = "orphan_attachment"
	OrphanInlineAttachment = "orphan_inline_attachment"
	MissingAttachment      = "missing_attachment"
	DuplicateAttachment    = "duplicate_attachment"
	InlineWidthMismatch    = "inline_width_mismatch"
	InvalidConstValue      = "invalid_const_value"
	NoBareColumn           = "no_bare_column"
	InvalidGroupHeader     = "invalid_group_header"
	DuplicateGroup         = "duplicate_group"

	InvalidNodeLine      = "invalid_node_line"
	InvalidSymbolID      = "invalid_symbol_id"
	InvalidScore         = "invalid_score"
	InvalidEdgeSyntax    = "invalid_edge_syntax"
	UnknownEdgeReference = "unknown_edge_reference"
	MalformedDelta       = "malformed_delta"
)

// Categories for faults that the specification does not name.
const (
	MalformedLine    = "malformed_line"
	InvalidKey       = "invalid_key"
	InvalidFieldName = "invalid_field_name"
	InvalidJSON      = "invalid_json"
	WrongPayload     = "wrong_payload"
	TypeMismatch     = "type_mismatch"
	UnknownField     = "unknown_field"
	UnsupportedType  = "unsupported_type"
	UnsupportedValue = "unsupported_value"
	Marshaler        = "marshaler_error"
	LimitExceeded    = "limit_exceeded"
	DuplicateSymbol  = "duplicate_symbol"
	AmbiguousEdge    = "ambiguous_edge"
	UnknownReference = "unknown_reference"
)
