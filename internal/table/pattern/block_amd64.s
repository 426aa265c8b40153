//go:build !purego

#include "textflag.h"

// SPREAD fills each lane of y with a constant.
#define SPREAD(constant, y) \
	MOVQ         $constant, CX \
	VMOVQ        CX, X8        \
	VPBROADCASTQ X8, y

// ACROSS swaps quarters between two registers.
#define ACROSS(upper, lower, side, mask) \
	VPSRLQ $side, upper, Y8 \
	VPXOR  lower, Y8, Y8    \
	VPAND  mask, Y8, Y8     \
	VPXOR  Y8, lower, lower \
	VPSLLQ $side, Y8, Y8    \
	VPXOR  Y8, upper, upper

// WITHIN swaps quarters between a register's lanes. The shuffle brings each lane
// its partner, and sides has the side in the upper lanes and 0 in the lower.
#define WITHIN(y, shuffle, sides, mask) \
	VPSRLVQ sides, y, Y8  \
	shuffle $0x4e, Y8, Y9 \
	VPXOR   Y9, Y8, Y8    \
	VPAND   mask, Y8, Y8  \
	VPSLLVQ sides, Y8, Y8 \
	VPXOR   Y8, y, y

// func transposeVector(b *[64]uint64)
TEXT ·transposeVector(SB), NOSPLIT, $0-8
	MOVQ b+0(FP), AX
	SPREAD(0x00000000ffffffff, Y10)
	SPREAD(0x0000ffff0000ffff, Y11)
	SPREAD(0x00ff00ff00ff00ff, Y12)
	LEAQ 64(AX), DX

large:
	VMOVDQU 0(AX), Y0
	VMOVDQU 64(AX), Y1
	VMOVDQU 128(AX), Y2
	VMOVDQU 192(AX), Y3
	VMOVDQU 256(AX), Y4
	VMOVDQU 320(AX), Y5
	VMOVDQU 384(AX), Y6
	VMOVDQU 448(AX), Y7
	ACROSS(Y0, Y4, 32, Y10)
	ACROSS(Y1, Y5, 32, Y10)
	ACROSS(Y2, Y6, 32, Y10)
	ACROSS(Y3, Y7, 32, Y10)
	ACROSS(Y0, Y2, 16, Y11)
	ACROSS(Y1, Y3, 16, Y11)
	ACROSS(Y4, Y6, 16, Y11)
	ACROSS(Y5, Y7, 16, Y11)
	ACROSS(Y0, Y1, 8, Y12)
	ACROSS(Y2, Y3, 8, Y12)
	ACROSS(Y4, Y5, 8, Y12)
	ACROSS(Y6, Y7, 8, Y12)
	VMOVDQU Y0, 0(AX)
	VMOVDQU Y1, 64(AX)
	VMOVDQU Y2, 128(AX)
	VMOVDQU Y3, 192(AX)
	VMOVDQU Y4, 256(AX)
	VMOVDQU Y5, 320(AX)
	VMOVDQU Y6, 384(AX)
	VMOVDQU Y7, 448(AX)
	ADDQ    $32, AX
	CMPQ    AX, DX
	JB      large

	MOVQ b+0(FP), AX
	SPREAD(0x0f0f0f0f0f0f0f0f, Y10)
	SPREAD(0x3333333333333333, Y11)
	SPREAD(0x5555555555555555, Y12)
	SPREAD(0x00000202, Y2)
	SPREAD(0x00010001, Y3)
	VPMOVZXBQ X2, Y2 // 2, 2, 0, 0
	VPMOVZXBQ X3, Y3 // 1, 0, 1, 0
	LEAQ      512(AX), DX

small:
	VMOVDQU 0(AX), Y0
	VMOVDQU 32(AX), Y1
	ACROSS(Y0, Y1, 4, Y10)
	WITHIN(Y0, VPERMQ, Y2, Y11)
	WITHIN(Y1, VPERMQ, Y2, Y11)
	WITHIN(Y0, VPSHUFD, Y3, Y12)
	WITHIN(Y1, VPSHUFD, Y3, Y12)
	VMOVDQU Y0, 0(AX)
	VMOVDQU Y1, 32(AX)
	ADDQ    $64, AX
	CMPQ    AX, DX
	JB      small
	VZEROUPPER
	RET
