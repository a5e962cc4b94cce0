//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define TABLE(name) ·tables+name(SB)
#define LEVEL_BUF (level_Level+recordLevel_Buf)
#define LEVEL_CELLS (level_Level+recordLevel_Cells)

// func writeString(w *Writer, s string)
// BX is the level, R8 the length of its Buf, R9 that of its Cells, and DI where the string goes.
TEXT ·writeString(SB), NOSPLIT|NOFRAME, $0-24
	MOVQ w+0(FP), AX
	MOVQ s_base+8(FP), SI
	MOVQ s_len+16(FP), CX
	MOVQ Writer_cur(AX), BX
	LEAQ -1(CX), DX
	CMPQ DX, TABLE(stringTables_Longest)
	JCC  portable

	// The last block of 32 bytes is read whole, which is harmless within the page of the last byte.
	ADDL SI, DX
	ANDL $4095, DX
	CMPL DX, $(4096-32)
	JHI  portable

	// There must be room for that block, which is also enough for quotes, and for a cell.
	MOVQ (LEVEL_BUF+8)(BX), R8
	LEAQ 32(R8)(CX*1), AX
	CMPQ AX, (LEVEL_BUF+16)(BX)
	JHI  portable
	MOVQ (LEVEL_CELLS+8)(BX), R9
	CMPQ R9, (LEVEL_CELLS+16)(BX)
	JEQ  portable

	MOVQ    LEVEL_BUF(BX), DI
	ADDQ    R8, DI
	VMOVDQU TABLE(stringTables_Nibble), Y12
	VMOVDQU TABLE(stringTables_High), Y13
	VMOVDQU TABLE(stringTables_Low), Y14
	VPXOR   Y1, Y1, Y1
	VPXOR   Y6, Y6, Y6
	XORL    AX, AX

block:
	// Copy the block at AX, and set Y1 to the classes of its bytes. Y6 gathers those of the blocks before it.
	VPOR    Y1, Y6, Y6
	VMOVDQU (SI)(AX*1), Y1
	VMOVDQU Y1, (DI)(AX*1)
	VPSRLW  $4, Y1, Y0
	VPAND   Y12, Y0, Y0
	VPAND   Y12, Y1, Y1
	VPSHUFB Y0, Y13, Y0
	VPSHUFB Y1, Y14, Y1
	VPAND   Y0, Y1, Y1
	ADDQ    $32, AX
	CMPQ    AX, CX
	JLT     block

	// What follows the string in the last block does not count.
	SUBQ   CX, AX
	LEAQ   ·tables(SB), R10
	VPAND  (stringTables_Keep+32)(R10)(AX*1), Y1, Y1
	VPOR   Y1, Y6, Y6
	VPTEST Y6, Y6
	JNE    marked
	VZEROUPPER

	// This is scalar's safeEnds.
	MOVBLZX (SI), AX
	MOVBLZX 1(SI), DX
	MOVBLZX stringTables_Risks(R10)(AX*1), AX
	TESTB   AX, (stringTables_Risks+256)(R10)(DX*1)
	JNE     risky
	CMPB    -1(SI)(CX*1), $0x20
	JEQ     risky

	// This is level.advance. The cell is the new length and Scalar, which is 0.
	MOVBLZX level_delimiter(BX), AX
	MOVB    AX, (DI)(CX*1)
	LEAQ    1(R8)(CX*1), R8
	MOVQ    R8, (LEVEL_BUF+8)(BX)
	MOVQ    LEVEL_CELLS(BX), AX
	MOVL    R8, R8
	MOVQ    R8, (AX)(R9*8)
	INCQ    (LEVEL_CELLS+8)(BX)
	RET

marked:
	// Delimiters alone call for nothing but quotes.
	VPTEST stringTables_NotPunctuation(R10), Y6
	VZEROUPPER
	JNE    hard
	JMP    ·writeInQuotes(SB)

hard:
	JMP ·writeAnyString(SB)

risky:
	JMP ·endCopiedString(SB)

portable:
	JMP ·writeUsualString(SB)
