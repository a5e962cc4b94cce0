//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define CONSTANT(name) ·constants+name(SB)

// CLASSIFY replaces each byte of x with its class. Y13, Y14 and Y12 hold the tables.
#define CLASSIFY(x, tmp) \
	VPSRLW  $4, x, tmp    \
	VPAND   Y12, x, x     \
	VPAND   Y12, tmp, tmp \
	VPSHUFB x, Y14, x     \
	VPSHUFB tmp, Y13, tmp \
	VPAND   tmp, x, x

// ESCAPES sets the bytes of out where x has a control character, a quote or a backslash.
#define ESCAPES(x, out, tmp) \
	VPMINUB  CONSTANT(vectors_lastControl), x, out \
	VPCMPEQB x, out, out                           \
	VPCMPEQB CONSTANT(vectors_quote), x, tmp       \
	VPOR     tmp, out, out                         \
	VPCMPEQB CONSTANT(vectors_backslash), x, tmp   \
	VPOR     tmp, out, out

// func copyAVX2(dst []byte, s string) Class
TEXT ·copyAVX2(SB), NOSPLIT, $0-41
	CMPB    ·hasAVX2(SB), $0
	JEQ     portable
	MOVQ    dst_base+0(FP), DI
	MOVQ    s_base+24(FP), SI
	MOVQ    s_len+32(FP), CX
	VMOVDQU CONSTANT(vectors_nibble), Y12
	VMOVDQU CONSTANT(vectors_classHigh), Y13
	VMOVDQU CONSTANT(vectors_classLow), Y14
	VPXOR   Y4, Y4, Y4
	CMPQ    CX, $64
	JHI     long

tail:
	// The last 64 bytes or fewer are loaded whole. Reading past the string is harmless within
	// its page, and what is read there is masked off.
	MOVL SI, AX
	ANDL $4095, AX
	CMPL AX, $(4096-64)
	JHI  pageEnd

load:
	LEAQ    CONSTANT(vectors_keep), AX
	SUBQ    CX, AX
	VMOVDQU 64(AX), Y5
	VMOVDQU 96(AX), Y6
	VPAND   (SI), Y5, Y0
	VPAND   32(SI), Y6, Y1
	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	CLASSIFY(Y0, Y2)
	CLASSIFY(Y1, Y3)
	VPAND   Y5, Y0, Y0
	VPAND   Y6, Y1, Y1
	VPOR    Y0, Y4, Y4
	VPOR    Y1, Y4, Y4
	XORL    AX, AX
	VPTEST  Y4, Y4
	JNE     reduce

done:
	VZEROUPPER
	MOVB AX, ret+40(FP)
	RET

reduce:
	VEXTRACTI128 $1, Y4, X0
	VPOR         X0, X4, X4
	VPSRLDQ      $8, X4, X0
	VPOR         X0, X4, X4
	VMOVQ        X4, AX
	MOVQ         AX, BX
	SHRQ         $32, BX
	ORL          BX, AX
	MOVL         AX, BX
	SHRL         $16, BX
	ORL          BX, AX
	MOVL         AX, BX
	SHRL         $8, BX
	ORL          BX, AX
	JMP          done

long:
	VMOVDQU (SI), Y0
	VMOVDQU 32(SI), Y1
	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	CLASSIFY(Y0, Y2)
	CLASSIFY(Y1, Y3)
	VPOR    Y0, Y4, Y4
	VPOR    Y1, Y4, Y4
	ADDQ    $64, SI
	ADDQ    $64, DI
	SUBQ    $64, CX
	CMPQ    CX, $64
	JHI     long
	JMP     tail

pageEnd:
	// Copy byte by byte, then load from the copy, which has slack.
	XORL BX, BX

nextByte:
	MOVB (SI)(BX*1), AX
	MOVB AX, (DI)(BX*1)
	INCQ BX
	CMPQ BX, CX
	JLT  nextByte
	MOVQ DI, SI
	JMP  load

portable:
	JMP ·copyPortable(SB)

// The next two macros make a loop that leaves in AX the offset of the first byte that needs an
// escape, or the length. The string is in SI and CX, and has at least 32 bytes. Between them the
// block at AX is in Y0. The last block overlaps the one before it.
#define EACH_BLOCK \
	SUBQ    $32, CX        \
	XORL    AX, AX         \
block:                     \
	CMPQ    AX, CX         \
	CMOVQGT CX, AX         \
	VMOVDQU (SI)(AX*1), Y0

#define UNTIL_ESCAPE \
	ESCAPES(Y0, Y1, Y2)  \
	VPMOVMSKB Y1, BX     \
	BSFL      BX, BX     \
	JNE       found      \
	CMPQ      AX, CX     \
	LEAQ      32(AX), AX \
	JLT       block      \
	XORL      BX, BX     \
found:                   \
	ADDQ      BX, AX     \
	VZEROUPPER

// func unescapedLenAVX2(s string) int
TEXT ·unescapedLenAVX2(SB), NOSPLIT, $0-24
	MOVQ s_base+0(FP), SI
	MOVQ s_len+8(FP), CX
	EACH_BLOCK
	UNTIL_ESCAPE
	MOVQ AX, ret+16(FP)
	RET

// func copyUnescapedAVX2(dst []byte, s string) int
TEXT ·copyUnescapedAVX2(SB), NOSPLIT, $0-48
	MOVQ    dst_base+0(FP), DI
	MOVQ    s_base+24(FP), SI
	MOVQ    s_len+32(FP), CX
	EACH_BLOCK
	VMOVDQU Y0, (DI)(AX*1)
	UNTIL_ESCAPE
	MOVQ    AX, ret+40(FP)
	RET

// func spaceCandidateAVX2(s string) int
// The string has more than 32 bytes. The last block overlaps the one before it.
TEXT ·spaceCandidateAVX2(SB), NOSPLIT, $0-24
	MOVQ    s_base+0(FP), SI
	MOVQ    s_len+8(FP), CX
	SUBQ    $33, CX
	XORL    AX, AX
	VMOVDQU CONSTANT(vectors_spaceSeconds), Y4

block:
	CMPQ    AX, CX
	CMOVQGT CX, AX
	VMOVDQU (SI)(AX*1), Y0
	VMOVDQU 1(SI)(AX*1), Y1

	// Look up the second byte that each lead from 0xE0 to 0xEF calls for, and zero for others.
	VPXOR     CONSTANT(vectors_leadE), Y0, Y2
	VPADDUSB  CONSTANT(vectors_beyondTable), Y2, Y2
	VPSHUFB   Y2, Y4, Y2
	VPOR      CONSTANT(vectors_one), Y1, Y1
	VPCMPEQB  Y1, Y2, Y2
	VPCMPEQB  CONSTANT(vectors_c2), Y0, Y0
	VPOR      Y0, Y2, Y2
	VPMOVMSKB Y2, BX
	BSFL      BX, BX
	JNE       found
	CMPQ      AX, CX
	LEAQ      32(AX), AX
	JLT       block
	MOVL      $1, BX

found:
	ADDQ BX, AX
	VZEROUPPER
	MOVQ AX, ret+16(FP)
	RET

// func validAVX2(s string) bool
// It judges the bytes from the fourth on. The last block overlaps the one before it.
TEXT ·validAVX2(SB), NOSPLIT, $0-17
	MOVQ    s_base+0(FP), SI
	MOVQ    s_len+8(FP), CX
	SUBQ    $32, CX
	MOVL    $3, AX
	VMOVDQU CONSTANT(vectors_nibble), Y12
	VMOVDQU CONSTANT(vectors_beforeHigh), Y9
	VMOVDQU CONSTANT(vectors_beforeLow), Y10
	VMOVDQU CONSTANT(vectors_ownHigh), Y11
	VPXOR   Y4, Y4, Y4

ascii:
	// Pass over 125 bytes at a time while they and the three before them are ASCII.
	LEAQ      125(AX), DX
	CMPQ      DX, CX
	JGT       block
	VMOVDQU   -3(SI)(AX*1), Y0
	VPOR      29(SI)(AX*1), Y0, Y0
	VPOR      61(SI)(AX*1), Y0, Y0
	VPOR      93(SI)(AX*1), Y0, Y0
	VPMOVMSKB Y0, BX
	TESTL     BX, BX
	JNE       block
	MOVQ      DX, AX
	JMP       ascii

block:
	CMPQ    AX, CX
	CMOVQGT CX, AX
	VMOVDQU (SI)(AX*1), Y0
	VMOVDQU -1(SI)(AX*1), Y1
	VPSRLW  $4, Y0, Y0
	VPSRLW  $4, Y1, Y2
	VPAND   Y12, Y0, Y0
	VPAND   Y12, Y1, Y1
	VPAND   Y12, Y2, Y2
	VPSHUFB Y0, Y11, Y0
	VPSHUFB Y1, Y10, Y1
	VPSHUFB Y2, Y9, Y2
	VPAND   Y1, Y0, Y0
	VPAND   Y2, Y0, Y0

	// The top bit, for two continuation bytes in a row, must be set exactly where a lead
	// two or three bytes back calls for it.
	VMOVDQU  -2(SI)(AX*1), Y1
	VMOVDQU  -3(SI)(AX*1), Y2
	VPSUBUSB CONSTANT(vectors_thirdByte), Y1, Y1
	VPSUBUSB CONSTANT(vectors_fourthByte), Y2, Y2
	VPOR     Y2, Y1, Y1
	VPAND    CONSTANT(vectors_high), Y1, Y1
	VPXOR    Y1, Y0, Y0
	VPOR     Y0, Y4, Y4
	CMPQ     AX, CX
	LEAQ     32(AX), AX
	JGE      done
	CMPQ     AX, DX
	JLT      block
	JMP      ascii

done:
	VPTEST   Y4, Y4
	SETEQ    ret+16(FP)
	VZEROUPPER
	RET

// func markAVX2(dst []byte, text string, other byte)
// The length of the text is a multiple of 32.
TEXT ·markAVX2(SB), NOSPLIT, $0-41
	MOVQ         dst_base+0(FP), DI
	MOVQ         text_base+24(FP), SI
	MOVQ         text_len+32(FP), CX
	MOVBLZX      other+40(FP), AX
	VMOVD        AX, X3
	VPBROADCASTB X3, Y3
	JMP          test

block:
	VMOVDQU   (SI), Y0
	ESCAPES(Y0, Y1, Y2)
	VPCMPEQB  Y3, Y0, Y0
	VPOR      Y0, Y1, Y1
	VPMOVMSKB Y1, AX
	MOVL      AX, (DI)
	ADDQ      $32, SI
	ADDQ      $4, DI

test:
	SUBQ $32, CX
	JGE  block
	VZEROUPPER
	RET

// func detectAVX2() bool
TEXT ·detectAVX2(SB), NOSPLIT, $0-1
	MOVB $0, ret+0(FP)
	XORL AX, AX
	CPUID
	CMPL AX, $7
	JLT  done

	// The processor has AVX and XSAVE, and the system saves both halves of the registers.
	MOVL $1, AX
	CPUID
	ANDL $(1<<27|1<<28), CX
	CMPL CX, $(1<<27|1<<28)
	JNE  done
	XORL CX, CX
	XGETBV
	ANDL $6, AX
	CMPL AX, $6
	JNE  done
	MOVL $7, AX
	XORL CX, CX
	CPUID
	BTL  $5, BX
	SETCS ret+0(FP)

done:
	RET
