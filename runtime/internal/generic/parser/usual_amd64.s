//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// SI   the source                R8   the stops
// BX   the offset of the cell    R12  the offset in the stops of the current word
// DI   the row's block           R13  the stops of that word that lie ahead
// R9   the cell's slot           R11  bareKinds
// R10  the end of the slots      R14  the Parser
// AX, CX and DX are scratch.
//
// R14 is free in ABI0, whose wrapper restores it. No pointer is stored, so no write barrier is due.

#define SOURCE (Parser_Document+Document_Source)
#define VALUES (Parser_Document+Document_Values)

// NEXT takes the next stop into DX. It moves to the next word without a branch; empty names the
// EMPTY that deals with a word that has no stop at all.
#define NEXT(again, empty) \
again:                         \
	BSFQ    R13, DX            \
	JEQ     empty              \
	LEAQ    (DX)(R12*8), DX    \
	LEAQ    -1(R13), AX        \
	LEAQ    8(R12), CX         \
	ANDQ    AX, R13            \
	CMOVQEQ (R8)(CX*1), R13    \
	CMOVQEQ CX, R12

#define EMPTY(again, empty) \
empty:                    \
	ADDQ $8, R12          \
	MOVQ (R8)(R12*1), R13 \
	JMP  again

// func fillRows(p *Parser, t *table, count, indent int) (n int)
TEXT ·fillRows(SB), NOSPLIT, $0-40
	MOVQ p+0(FP), R14
	MOVQ $0, n+32(FP)
	MOVQ Parser_pos(R14), BX
	CMPQ BX, (Parser_Document+Document_end)(R14)
	JGE  stop
	MOVQ SOURCE(R14), SI
	MOVQ Parser_stops(R14), R8
	LEAQ ·bareKinds(SB), R11
	MOVQ BX, R12
	SHRQ $6, R12
	SHLQ $3, R12
	MOVL BX, CX
	MOVQ $-1, R13
	SHLQ CX, R13
	ANDQ (R8)(R12*1), R13

row:
	MOVQ n+32(FP), AX
	CMPQ AX, count+16(FP)
	JEQ  stop
	CMPQ BX, (Parser_Document+Document_end)(R14)
	JGE  stop

	// This is atUsualRow.
	LEAQ -8(BX), CX

spaces:
	ADDQ    $8, CX
	MOVQ    $0x2020202020202020, AX
	XORQ    (SI)(CX*1), AX
	BSFQ    AX, AX
	JEQ     spaces
	SHRL    $3, AX
	ADDQ    CX, AX
	ADDQ    indent+24(FP), BX
	CMPQ    AX, BX
	JNE     stop
	MOVBLZX (SI)(BX*1), AX
	LEAQ    ·rowStart(SB), CX
	CMPB    (CX)(AX*1), $0
	JEQ     stop

	MOVQ t+8(FP), DX
	MOVQ table_cost(DX), AX
	CMPQ AX, (Parser_Document+Document_quota)(R14)
	JGT  stop
	MOVQ (VALUES+8)(R14), DI
	MOVQ (table_template+8)(DX), AX
	ADDQ DI, AX
	CMPQ AX, (VALUES+16)(R14)
	JHI  stop
	MOVQ (Parser_stack+8)(R14), AX
	CMPQ AX, (Parser_stack+16)(R14)
	JEQ  stop

	// The row's own value waits above the stack until its cells are read.
	SHLQ $4, AX
	ADDQ Parser_stack(R14), AX
	MOVL table_nameList(DX), CX
	MOVL $const_Object, Value_Kind(AX)
	MOVL BX, Value_At(AX)
	MOVL CX, Value_N(AX)
	MOVL DI, Value_First(AX)
	SHLQ $4, DI
	ADDQ VALUES(R14), DI
	MOVQ table_slots(DX), R9
	MOVQ (table_slots+8)(DX), R10
	LEAQ (R9)(R10*cellSlot__size), R10
	CMPB table_preset(DX), $0
	JNE  preset
	NEXT(cell, cellEmpty)
	MOVWLZX (SI)(BX*1), AX
	MOVBLZX (R11)(AX*1), AX
	CMPB    AX, $const_marker
	JCC     notBare
	CMPB    -1(SI)(DX*1), $0x20
	JEQ     stop
	MOVBLZX cellSlot_delimiter(R9), CX
	CMPB    CX, (SI)(DX*1)
	JNE     stop
	MOVL    cellSlot_offset(R9), CX
	MOVL    AX, Value_Kind(DI)(CX*1)
	MOVL    BX, Value_At(DI)(CX*1)
	MOVL    DX, AX
	SUBL    BX, AX
	MOVL    AX, Value_N(DI)(CX*1)

next:
	LEAQ    1(DX), BX
	ADDQ    $cellSlot__size, R9
	CMPQ    R9, R10
	JNE     cell

	MOVQ t+8(FP), DX
	MOVQ (table_template+8)(DX), AX
	MOVQ table_cost(DX), CX
	ADDQ AX, (VALUES+8)(R14)
	SUBQ CX, (Parser_Document+Document_quota)(R14)
	INCQ (Parser_stack+8)(R14)
	MOVQ BX, Parser_pos(R14)
	INCQ n+32(FP)
	JMP  row

stop:
	RET

preset:
	MOVQ (table_template+8)(DX), CX
	MOVQ table_template(DX), AX
	SHLQ $4, CX

copy:
	MOVUPS -16(AX)(CX*1), X0
	MOVUPS X0, -16(DI)(CX*1)
	SUBQ   $16, CX
	JNE    copy
	JMP    cell

	// A marker does not start with a quote, so it stops the row too.
notBare:
	CMPB    (SI)(BX*1), $0x22
	JNE     stop
	MOVL    cellSlot_offset(R9), CX
	MOVL    $const_Text, Value_Kind(DI)(CX*1)
	NEXT(quoted, quotedEmpty)
	MOVBLZX (SI)(DX*1), AX
	CMPB    AX, $0x22
	JNE     inQuotes
	MOVBLZX cellSlot_delimiter(R9), CX
	CMPB    CX, 1(SI)(DX*1)
	JNE     stop
	MOVL    cellSlot_offset(R9), CX
	INCL    BX
	SUBL    BX, DX
	MOVL    BX, Value_At(DI)(CX*1)
	MOVL    DX, Value_N(DI)(CX*1)
	NEXT(closed, closedEmpty)
	JMP     next

inQuotes:
	CMPB    AX, $0x7C
	JEQ     quoted
	CMPB    AX, $0x5C
	JNE     stop
	MOVBLZX 1(SI)(DX*1), DX
	LEAQ    ·shortEscapes(SB), AX
	CMPB    (AX)(DX*1), $0
	JEQ     stop
	MOVL    cellSlot_offset(R9), CX
	MOVB    $const_Escaped, Value_Kind(DI)(CX*1)
	CMPB    DX, $0x22
	JEQ     escaped
	CMPB    DX, $0x5C
	JNE     quoted
	NEXT(escaped, escapedEmpty)
	JMP     quoted
	EMPTY(cell, cellEmpty)
	EMPTY(quoted, quotedEmpty)
	EMPTY(closed, closedEmpty)
	EMPTY(escaped, escapedEmpty)
