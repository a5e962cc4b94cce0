//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define TABLE(name) ·tables+name(SB)
#define LEVEL_BUF (level_Level+recordLevel_Buf)
#define LEVEL_CELLS (level_Level+recordLevel_Cells)

#define LOAD_TABLES \
	VMOVDQU TABLE(stringTables_nibble), Y12 \
	VMOVDQU TABLE(stringTables_high), Y13   \
	VMOVDQU TABLE(stringTables_low), Y14

// CLASSIFY sets out to the class of each byte of x. Y12, Y13 and Y14 hold the tables.
#define CLASSIFY(x, out, tmp) \
	VPSRLW  $4, x, tmp    \
	VPAND   Y12, x, out   \
	VPAND   Y12, tmp, tmp \
	VPSHUFB out, Y14, out \
	VPSHUFB tmp, Y13, tmp \
	VPAND   tmp, out, out

// FIRST sets DX to the offset of the first byte of Y2 and Y3 that is not zero, or else to 63.
#define FIRST \
	VPCMPEQB  Y15, Y2, Y4 \
	VPCMPEQB  Y15, Y3, Y5 \
	VPMOVMSKB Y4, DX      \
	VPMOVMSKB Y5, AX      \
	SHLQ      $32, AX     \
	ORQ       AX, DX      \
	NOTQ      DX          \
	BTSQ      $63, DX     \
	TZCNTQ    DX, DX

// func writeString(w *Writer, s string)
TEXT ·writeString(SB), NOSPLIT|NOFRAME, $0-24
	MOVQ w+0(FP), AX
	MOVQ s_base+8(FP), SI
	MOVQ s_len+16(FP), CX
	MOVQ Writer_cur(AX), BX
	LEAQ -1(CX), DX
	CMPQ DX, TABLE(stringTables_longest)
	JCC  long

	// 64 bytes are loaded whatever the length, which is harmless within the string's page.
	MOVL SI, AX
	ANDL $4095, AX
	CMPL AX, $(4096-64)
	JHI  portable

	// There must be room for those, and for a cell.
	MOVQ (LEVEL_BUF+8)(BX), R8
	LEAQ (64+const_usualRoom)(R8), AX
	CMPQ AX, (LEVEL_BUF+16)(BX)
	JHI  portable
	MOVQ (LEVEL_CELLS+8)(BX), R9
	CMPQ R9, (LEVEL_CELLS+16)(BX)
	JEQ  portable

	MOVQ    LEVEL_BUF(BX), DI
	VMOVDQU (SI), Y0
	VMOVDQU 32(SI), Y1
	LOAD_TABLES
	VPXOR   X15, X15, X15
	CLASSIFY(Y0, Y2, Y4)
	CLASSIFY(Y1, Y3, Y5)
	FIRST
	CMPQ    DX, CX
	JLT     marked
	VMOVDQU Y0, (DI)(R8*1)
	VMOVDQU Y1, 32(DI)(R8*1)

copied:
	// This is scalar.SafeEnds.
	LEAQ    TABLE(stringTables_risks), R10
	MOVBLZX (SI), AX
	MOVBLZX 1(SI), R11
	MOVBLZX (R10)(AX*1), AX
	TESTB   AX, 256(R10)(R11*1)
	JNE     risky
	CMPB    -1(SI)(CX*1), $0x20
	JEQ     risky
	LEAQ    1(R8)(CX*1), R8

endCell:
	VZEROUPPER
	MOVBLZX level_delimiter(BX), AX
	MOVB    AX, -1(DI)(R8*1)
	MOVQ    R8, (LEVEL_BUF+8)(BX)
	MOVQ    LEVEL_CELLS(BX), AX
	MOVL    R8, R8                  // a cell with this end, and record.Scalar
	MOVQ    R8, (AX)(R9*8)
	INCQ    R9
	MOVQ    R9, (LEVEL_CELLS+8)(BX)
	RET

marked:
	// Delimiters alone call for nothing but quotes.
	VPAND   TABLE(stringTables_notDelimiter), Y2, Y2
	VPAND   TABLE(stringTables_notDelimiter), Y3, Y3
	FIRST
	CMPQ    DX, CX
	JLT     hard
	MOVB    $0x22, (DI)(R8*1)
	VMOVDQU Y0, 1(DI)(R8*1)
	VMOVDQU Y1, 33(DI)(R8*1)
	LEAQ    3(R8)(CX*1), R8
	MOVB    $0x22, -2(DI)(R8*1)
	JMP     endCell

long:
	// From 64 bytes on, the last block overlaps the one before it.
	CMPQ  CX, $const_longestUsual
	JHI   other
	TESTQ CX, CX
	JEQ   portable
	CMPQ  TABLE(stringTables_longest), $0
	JEQ   portable
	MOVQ  (LEVEL_BUF+8)(BX), R8
	LEAQ  const_usualRoom(R8)(CX*1), AX
	CMPQ  AX, (LEVEL_BUF+16)(BX)
	JHI   other
	MOVQ  (LEVEL_CELLS+8)(BX), R9
	CMPQ  R9, (LEVEL_CELLS+16)(BX)
	JEQ   other
	MOVQ  LEVEL_BUF(BX), DI
	LEAQ  (DI)(R8*1), R10
	LEAQ  -64(CX), DX
	XORL  AX, AX
	LOAD_TABLES
	VPXOR X6, X6, X6

block:
	CMPQ    AX, DX
	CMOVQGT DX, AX
	VMOVDQU (SI)(AX*1), Y0
	VMOVDQU 32(SI)(AX*1), Y1
	VMOVDQU Y0, (R10)(AX*1)
	VMOVDQU Y1, 32(R10)(AX*1)
	CLASSIFY(Y0, Y2, Y4)
	CLASSIFY(Y1, Y3, Y5)
	VPOR    Y2, Y6, Y6
	VPOR    Y3, Y6, Y6
	CMPQ    AX, DX
	LEAQ    64(AX), AX
	JLT     block
	VPTEST  Y6, Y6
	JEQ     copied
	VPTEST  TABLE(stringTables_notDelimiter), Y6
	JNE     hard
	VZEROUPPER
	JMP     ·writeInQuotes(SB)

risky:
	VZEROUPPER
	JMP ·endCopiedString(SB)

hard:
	VZEROUPPER

other:
	JMP ·writeAnyString(SB)

portable:
	JMP ·writeUsualString(SB)
