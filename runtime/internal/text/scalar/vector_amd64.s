//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define CONSTANT(name) ·constants+name(SB)

// ESCAPES sets the bytes of out where x has a control character, a quote or a backslash.
#define ESCAPES(x, out, tmp) \
	VPMINUB  CONSTANT(vectors_lastControl), x, out \
	VPCMPEQB x, out, out                           \
	VPCMPEQB CONSTANT(vectors_quote), x, tmp       \
	VPOR     tmp, out, out                         \
	VPCMPEQB CONSTANT(vectors_backslash), x, tmp   \
	VPOR     tmp, out, out

// FAULTS adds to Y4 what is wrong with the UTF-8 of a block. Y0 has the high halves of its bytes, and
// Y1, Y2 and Y3 the bytes one, two and three before them. Y9 to Y12 hold the tables. The top bit, for
// two continuation bytes in a row, must be set exactly where a lead two or three bytes back calls for it.
#define FAULTS \
	VPSUBUSB CONSTANT(vectors_thirdByte), Y2, Y2  \
	VPSUBUSB CONSTANT(vectors_fourthByte), Y3, Y3 \
	VPOR     Y2, Y3, Y3                           \
	VPAND    CONSTANT(vectors_high), Y3, Y3       \
	VPSRLW   $4, Y1, Y2                           \
	VPAND    Y12, Y1, Y1                          \
	VPAND    Y12, Y2, Y2                          \
	VPSHUFB  Y0, Y11, Y0                          \
	VPSHUFB  Y1, Y10, Y1                          \
	VPSHUFB  Y2, Y9, Y2                           \
	VPAND    Y1, Y0, Y0                           \
	VPAND    Y2, Y0, Y0                           \
	VPXOR    Y3, Y0, Y0                           \
	VPOR     Y0, Y4, Y4

#define LOAD_UTF8_TABLES \
	VMOVDQU CONSTANT(vectors_beforeHigh), Y9 \
	VMOVDQU CONSTANT(vectors_beforeLow), Y10 \
	VMOVDQU CONSTANT(vectors_ownHigh), Y11   \
	VMOVDQU CONSTANT(vectors_nibble), Y12

// func escapeAVX2(dst []byte, s string, letters *[256]byte) (read, written int, class Class)
// SI is the block, CX the length from there on, and DI where the block goes, which each escape moves
// up by one. R8 counts the escapes that there is still room for. Y5 masks the bytes that belong to s,
// Y6 gathers the classes, Y7 is the block and Y8 the one before it. The last block has fewer than
// 32 bytes, so the zeros after it show a character that is cut short.
TEXT ·escapeAVX2(SB), NOSPLIT, $96-66
	MOVQ     dst_base+0(FP), DI
	MOVQ     dst_len+8(FP), R8
	MOVQ     s_base+24(FP), SI
	MOVQ     s_len+32(FP), CX
	MOVQ     letters+40(FP), R9
	SUBQ     CX, R8
	SUBQ     $const_Slack, R8

	LOAD_UTF8_TABLES
	VMOVDQU  CONSTANT(vectors_classHigh), Y13
	VMOVDQU  CONSTANT(vectors_classLow), Y14
	VPCMPEQB Y5, Y5, Y5
	VPXOR    Y4, Y4, Y4
	VPXOR    Y6, Y6, Y6
	VPXOR    Y8, Y8, Y8
	VPXOR    Y15, Y15, Y15
	JMP      test

nearEnd:
	// Up to 64 bytes are read from SI on, which is harmless within the string's last page.
	LEAQ    CONSTANT(vectors_keep), AX
	SUBQ    CX, AX
	VMOVDQU const_Slack(AX), Y5
	LEAQ    -1(SI), AX
	ANDL    $4095, AX
	CMPL    AX, $(4096-64)
	JCC     pageEnd

block:
	VPAND      (SI), Y5, Y7
	VMOVDQU    Y7, (DI)
	VPSRLW     $4, Y7, Y0
	VPAND      Y12, Y0, Y0
	VPAND      Y12, Y7, Y1
	VPSHUFB    Y0, Y13, Y2
	VPSHUFB    Y1, Y14, Y1
	VPAND      Y2, Y1, Y1
	VPAND      Y5, Y1, Y1
	VPOR       Y1, Y6, Y6
	VPAND      CONSTANT(vectors_escaped), Y1, Y1
	VPCMPGTB   Y15, Y1, Y1
	VPMOVMSKB  Y1, BX
	VPERM2I128 $0x21, Y7, Y8, Y8
	VPALIGNR   $15, Y8, Y7, Y1
	VPALIGNR   $14, Y8, Y7, Y2
	VPALIGNR   $13, Y8, Y7, Y3
	VMOVDQA    Y7, Y8
	FAULTS
	TESTL      BX, BX
	JNE        escape

next:
	ADDQ $32, SI
	ADDQ $32, DI
	SUBQ $32, CX

test:
	CMPQ  CX, $64
	JGE   block
	TESTQ CX, CX
	JGE   nearEnd
	MOVQ  CX, DX

stop:
	// The work ends DX bytes from the start of the block.
	MOVQ s_len+32(FP), AX
	SUBQ CX, AX
	ADDQ DX, AX
	MOVQ AX, read+48(FP)
	ADDQ DX, DI
	SUBQ dst_base+0(FP), DI
	MOVQ DI, written+56(FP)

	VEXTRACTI128 $1, Y6, X0
	VPOR         X0, X6, X6
	VPSRLDQ      $8, X6, X0
	VPOR         X0, X6, X6
	VMOVQ        X6, AX
	MOVQ         AX, BX
	SHRQ         $32, BX
	ORL          BX, AX
	MOVL         AX, BX
	SHRL         $16, BX
	ORL          BX, AX
	ORB          AH, AX
	MOVBLZX      AX, AX
	MOVL         AX, BX
	ORL          $const_Invalid, BX
	VPTEST       Y4, Y4
	CMOVLNE      BX, AX
	MOVW         AX, class+64(FP)
	VZEROUPPER
	RET

escape:
	// Write the escape, and then the rest of the block again.
	BSFL    BX, DX
	MOVBLZX (SI)(DX*1), AX
	MOVBLZX (R9)(AX*1), AX
	SHLL    $8, AX
	JEQ     stop
	DECQ    R8
	JLT     stop
	ORL     $0x5C, AX
	MOVW    AX, (DI)(DX*1)
	INCQ    DI
	VMOVDQU 1(SI)(DX*1), Y0
	VMOVDQU Y0, 1(DI)(DX*1)
	LEAL    -1(BX), AX
	ANDL    AX, BX
	JNE     escape
	JMP     next

pageEnd:
	// Go on from a copy on the stack.
	LEAQ rest-96(SP), DX
	XORL BX, BX
	JMP  moreBytes

nextByte:
	MOVB (SI)(BX*1), AX
	MOVB AX, (DX)(BX*1)
	INCQ BX

moreBytes:
	CMPQ BX, CX
	JLT  nextByte
	MOVQ DX, SI
	JMP  block

// func unescapedLenAVX2(s string) int
// The string has at least 32 bytes. The last block overlaps the one before it.
TEXT ·unescapedLenAVX2(SB), NOSPLIT, $0-24
	MOVQ s_base+0(FP), SI
	MOVQ s_len+8(FP), CX
	SUBQ $32, CX
	XORL AX, AX

block:
	CMPQ      AX, CX
	CMOVQGT   CX, AX
	VMOVDQU   (SI)(AX*1), Y0
	ESCAPES(Y0, Y1, Y2)
	VPMOVMSKB Y1, BX
	BSFL      BX, BX
	JNE       found
	CMPQ      AX, CX
	LEAQ      32(AX), AX
	JLT       block
	XORL      BX, BX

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
	LOAD_UTF8_TABLES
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
	VMOVDQU -2(SI)(AX*1), Y2
	VMOVDQU -3(SI)(AX*1), Y3
	VPSRLW  $4, Y0, Y0
	VPAND   Y12, Y0, Y0
	FAULTS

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
