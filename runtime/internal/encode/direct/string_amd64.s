//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Throughout, SI and CX are the string, DI is where it goes, R10 is the stringTables, and Y12, Y13 and
// Y14 hold its vectors.

#define LOAD_TABLES \
	VMOVDQU stringTables_Nibble(R10), Y12 \
	VMOVDQU stringTables_High(R10), Y13   \
	VMOVDQU stringTables_Low(R10), Y14

// CLASSIFY sets out to the class of each byte of x.
#define CLASSIFY(x, out, tmp) \
	VPSRLW  $4, x, tmp    \
	VPAND   Y12, x, out   \
	VPAND   Y12, tmp, tmp \
	VPSHUFB out, Y14, out \
	VPSHUFB tmp, Y13, tmp \
	VPAND   tmp, out, out

// SHORT copies a string of up to 64 bytes, sets Y6 to the classes of its bytes, and tests those. 64 bytes are
// loaded whatever the length, which is harmless within the string's page.
#define SHORT(pageEnd) \
	MOVL    SI, AX                                     \
	ANDL    $4095, AX                                  \
	CMPL    AX, $(4096-64)                             \
	JHI     pageEnd                                    \
	VMOVDQU (SI), Y0                                   \
	VMOVDQU 32(SI), Y1                                 \
	VMOVDQU Y0, (DI)                                   \
	VMOVDQU Y1, 32(DI)                                 \
	CLASSIFY(Y0, Y2, Y4)                               \
	CLASSIFY(Y1, Y3, Y5)                               \
	MOVQ    R10, AX                                    \
	SUBQ    CX, AX                                     \
	VPAND   (stringTables_Keep+64)(AX), Y2, Y2         \
	VPAND   (stringTables_Keep+96)(AX), Y3, Y3         \
	VPOR    Y2, Y3, Y6                                 \
	VPTEST  Y6, Y6

// BLOCK copies the 32 bytes at offset AX, or those at DX if it is less, and adds their classes to Y6.
// It leaves the flags at "less" if there are more.
#define BLOCK \
	CMPQ    AX, DX         \
	CMOVQGT DX, AX         \
	VMOVDQU (SI)(AX*1), Y0 \
	VMOVDQU Y0, (DI)(AX*1) \
	CLASSIFY(Y0, Y2, Y4)   \
	VPOR    Y2, Y6, Y6     \
	CMPQ    AX, DX         \
	LEAQ    32(AX), AX

// SAFE_ENDS is scalar's safeEnds. The byte after a string of one is in its page, as SHORT has checked.
#define SAFE_ENDS(risky) \
	MOVBLZX (SI), AX                                 \
	MOVBLZX 1(SI), DX                                \
	MOVBLZX stringTables_Risks(R10)(AX*1), AX        \
	TESTB   AX, (stringTables_Risks+256)(R10)(DX*1)  \
	JNE     risky                                    \
	CMPB    -1(SI)(CX*1), $0x20                      \
	JEQ     risky

// func writeStringAt(e *Encoder, i int, s string)
TEXT ·writeStringAt(SB), NOSPLIT|NOFRAME, $0-32
	MOVQ e+0(FP), R9
	MOVQ i+8(FP), AX
	CMPQ AX, Encoder_next(R9)
	JNE  member

	// This is Encoder.pass.
	MOVBLZX AX, DX
	MOVWQSX Encoder_steps(R9)(DX*4), AX
	MOVQ    AX, Encoder_next(R9)
	JMP     ·writeToken(SB)

member:
	// This is the start of Encoder.ready, for a key and an indent of up to 32 bytes each.
	MOVBLZX Encoder_form(R9), DX
	DECL    DX
	CMPL    DX, $(const_pairs-const_section)
	JHI     other
	MOVQ    Encoder_keys(R9), R10
	TESTQ   R10, R10
	JEQ     other
	CMPQ    AX, (members_Keys+8)(R10)
	JCC     other
	SHLQ    $4, AX
	ADDQ    members_Keys(R10), AX
	MOVQ    (AX), SI
	MOVQ    8(AX), CX
	MOVQ    Encoder_indent(R9), DX
	CMPQ    CX, $32
	JHI     other
	CMPQ    DX, $32
	JHI     other
	MOVQ    Encoder_out(R9), BX
	MOVQ    tail_at(BX), DI
	LEAQ    const_lineRoom(DI), AX
	CMPQ    AX, tail_limit(BX)
	JCC     other
	MOVOU   spaces<>(SB), X0
	MOVOU   X0, (DI)
	MOVOU   X0, 16(DI)
	MOVOU   (SI), X0
	MOVOU   16(SI), X1
	MOVOU   X0, (DI)(DX*1)
	MOVOU   X1, 16(DI)(DX*1)
	ADDQ    DX, DI
	MOVB    $0x3D, (DI)(CX*1)
	LEAQ    1(DI)(CX*1), DI
	MOVQ    DI, tail_at(BX)
	JMP     ·writeToken(SB)

other:
	JMP ·seekString(SB)

DATA spaces<>+0(SB)/8, $0x2020202020202020
DATA spaces<>+8(SB)/8, $0x2020202020202020
GLOBL spaces<>(SB), RODATA|NOPTR, $16

// func writeToken(e *Encoder, _ int, s string)
// R9 is the Encoder, and BX its output, which starts with a tail.
TEXT ·writeToken(SB), NOSPLIT|NOFRAME, $0-32
	MOVQ e+0(FP), R9
	MOVQ s_base+16(FP), SI
	MOVQ s_len+24(FP), CX
	MOVQ Encoder_out(R9), BX
	MOVBLZX Encoder_in(R9), R10
	IMUL3Q $stringTables__size, R10, R10
	LEAQ ·tablesFor(SB), AX
	ADDQ AX, R10
	LEAQ -1(CX), DX
	CMPQ DX, stringTables_Longest(R10)
	JCC  portable
	MOVQ tail_at(BX), DI
	LEAQ const_usualRoom(DI)(CX*1), AX
	CMPQ AX, tail_limit(BX)
	JCC  portable
	LOAD_TABLES
	CMPQ CX, $64
	JHI  long
	SHORT(pageEnd)
	JNE  marked

copied:
	SAFE_ENDS(risky)

delimit:
	VZEROUPPER
	MOVBLZX Encoder_delimiter(R9), AX
	MOVB    AX, (DI)(CX*1)
	LEAQ    1(DI)(CX*1), DI
	MOVQ    DI, tail_at(BX)
	RET

marked:
	// Punctuation alone calls for nothing but quotes.
	VPTEST  stringTables_NotPunctuation(R10), Y6
	JNE     hard
	MOVB    $0x22, (DI)
	VMOVDQU Y0, 1(DI)
	VMOVDQU Y1, 33(DI)
	MOVB    $0x22, 1(DI)(CX*1)
	ADDQ    $2, CX
	JMP     delimit

long:
	LEAQ  -32(CX), DX
	XORL  AX, AX
	VPXOR X6, X6, X6

block:
	BLOCK
	JLT    block
	VPTEST Y6, Y6
	JEQ    copied
	VPTEST stringTables_NotPunctuation(R10), Y6
	JNE    hard
	VZEROUPPER
	JMP    ·quotedToken(SB)

risky:
	VZEROUPPER
	JMP ·copiedToken(SB)

hard:
	VZEROUPPER
	JMP ·anyToken(SB)

pageEnd:
	VZEROUPPER

portable:
	JMP ·usualToken(SB)

// func usualCells(r *Encoder, first int, optional []*string)
// R9 is the Encoder, BX its output, R11 the member that is due, R12 the member after the last of the slice, and
// R13 the slice, less first. Below R8, any usual string fits.
TEXT ·usualCells(SB), NOSPLIT|NOFRAME, $0-40
	MOVQ    r+0(FP), R9
	MOVBLZX Encoder_in(R9), R10
	IMUL3Q  $stringTables__size, R10, R10
	LEAQ    ·tablesFor(SB), AX
	ADDQ    AX, R10
	CMPQ    stringTables_Longest(R10), $0
	JEQ     none
	MOVQ    first+8(FP), R12
	MOVQ    optional_base+16(FP), R13
	LEAQ    (R12*8), AX
	SUBQ    AX, R13
	ADDQ    optional_len+24(FP), R12
	MOVQ    Encoder_next(R9), R11
	MOVQ    Encoder_out(R9), BX
	MOVQ    tail_at(BX), DI
	MOVQ    tail_limit(BX), R8
	SUBQ    $(const_longestUsual+const_usualRoom), R8
	LOAD_TABLES

cell:
	CMPQ  DI, R8
	JCC   stop
	MOVQ  (R13)(R11*8), AX
	TESTQ AX, AX
	JEQ   absent
	MOVQ  (AX), SI
	MOVQ  8(AX), CX
	LEAQ  -1(CX), DX
	CMPQ  DX, $64
	JCC   long
	SHORT(stop)
	JNE   stop

copied:
	SAFE_ENDS(stop)
	MOVB $0x7C, (DI)(CX*1)
	LEAQ 1(DI)(CX*1), DI

pass:
	MOVBLZX R11, AX
	MOVWQSX Encoder_steps(R9)(AX*4), R11
	CMPQ    R11, R12
	JCS     cell

stop:
	VZEROUPPER
	MOVQ R11, Encoder_next(R9)
	MOVQ DI, tail_at(BX)

none:
	RET

absent:
	MOVW $0x7C7E, (DI)
	ADDQ $2, DI
	JMP  pass

long:
	CMPQ  DX, $const_longestUsual
	JCC   stop
	LEAQ  -32(CX), DX
	XORL  AX, AX
	VPXOR X6, X6, X6

block:
	BLOCK
	JLT    block
	VPTEST Y6, Y6
	JEQ    copied
	JMP    stop
