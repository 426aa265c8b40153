//go:build !purego

#include "textflag.h"
#include "go_asm.h"

// func addRunsVector(target, source *uint32, runs *wordRun, count int)
TEXT ·addRunsVector(SB), NOSPLIT, $0-32
	MOVQ target+0(FP), R8
	MOVQ source+8(FP), R9
	MOVQ runs+16(FP), AX
	MOVQ count+24(FP), BX

run:
	MOVL wordPair_target(AX), DI
	MOVL wordPair_source(AX), SI
	MOVL wordRun_length(AX), CX
	LEAQ (R8)(DI*4), DI
	LEAQ (R9)(SI*4), SI
	SUBQ $8, CX
	JB   rest

eight:
	VMOVDQU (SI), Y0
	VPOR    (DI), Y0, Y0
	VMOVDQU Y0, (DI)
	ADDQ    $32, SI
	ADDQ    $32, DI
	SUBQ    $8, CX
	JAE     eight

rest:
	ADDQ $8, CX
	JZ   next

two:
	MOVQ (SI), DX
	ORQ  DX, (DI)
	ADDQ $8, SI
	ADDQ $8, DI
	SUBQ $2, CX
	JA   two

next:
	ADDQ $wordRun__size, AX
	DECQ BX
	JNZ  run
	VZEROUPPER
	RET

// The bits that are set in each number below 16.
DATA nibbleCounts<>+0(SB)/8, $0x0302020102010100
DATA nibbleCounts<>+8(SB)/8, $0x0403030203020201
GLOBL nibbleCounts<>(SB), RODATA|NOPTR, $16

// func keepFreshVector(b, seen *uint32, words int) int
TEXT ·keepFreshVector(SB), NOSPLIT, $0-32
	MOVQ           b+0(FP), DI
	MOVQ           seen+8(FP), SI
	MOVQ           words+16(FP), CX
	VBROADCASTI128 nibbleCounts<>(SB), Y4
	MOVQ           $0x0f, AX
	VMOVQ          AX, X5
	VPBROADCASTB   X5, Y5
	VPXOR          Y6, Y6, Y6
	VPXOR          Y7, Y7, Y7             // the counts

eight:
	VMOVDQU (DI), Y0
	VMOVDQU (SI), Y1
	VPANDN  Y0, Y1, Y2
	VPOR    Y0, Y1, Y1
	VMOVDQU Y2, (DI)
	VMOVDQU Y1, (SI)
	VPSRLW  $4, Y2, Y3
	VPAND   Y5, Y2, Y2
	VPAND   Y5, Y3, Y3
	VPSHUFB Y2, Y4, Y2
	VPSHUFB Y3, Y4, Y3
	VPADDB  Y2, Y3, Y2
	VPSADBW Y6, Y2, Y2
	VPADDQ  Y2, Y7, Y7
	ADDQ    $32, DI
	ADDQ    $32, SI
	SUBQ    $8, CX
	JNZ     eight

	VEXTRACTI128 $1, Y7, X0
	VPADDQ       X0, X7, X7
	VPSHUFD      $0x4e, X7, X0
	VPADDQ       X0, X7, X7
	VMOVQ        X7, ret+24(FP)
	VZEROUPPER
	RET

// The low three bytes of each word in a half, and then the three words that those make in each half.
DATA packOrder<>+0(SB)/8, $0x0908060504020100
DATA packOrder<>+8(SB)/8, $0x808080800e0d0c0a
DATA packOrder<>+16(SB)/8, $0x0703060504020100
GLOBL packOrder<>(SB), RODATA|NOPTR, $24

// func packVector(b *uint32, data *byte, words int)
TEXT ·packVector(SB), NOSPLIT, $0-24
	MOVQ           b+0(FP), SI
	MOVQ           data+8(FP), DI
	MOVQ           words+16(FP), CX
	VBROADCASTI128 packOrder<>(SB), Y4
	VPMOVZXBD      packOrder<>+16(SB), Y5

eight:
	VMOVDQU      (SI), Y0
	VPSHUFB      Y4, Y0, Y0
	VPERMD       Y0, Y5, Y0
	VEXTRACTI128 $1, Y0, X1
	VPOR         (DI), X0, X0
	VMOVDQU      X0, (DI)
	VMOVQ        X1, AX
	ORQ          AX, 16(DI)
	ADDQ         $32, SI
	ADDQ         $24, DI
	SUBQ         $8, CX
	JNZ          eight
	VZEROUPPER
	RET

// func prefetch(first *uint32, words int)
TEXT ·prefetch(SB), NOSPLIT, $0-16
	MOVQ first+0(FP), SI
	MOVQ words+8(FP), CX

line:
	PREFETCHT0 (SI)
	ADDQ       $64, SI
	SUBQ       $16, CX
	JA         line
	RET
