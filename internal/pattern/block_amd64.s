//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// KEEP leaves in z its bits that are set in Z8, and takes the others from other.
#define KEEP(z, other) VPTERNLOGQ $0xe4, Z8, other, z

// ACROSS swaps quarters between two registers.
#define ACROSS(upper, lower, side) \
	VPSLLQ     $side, lower, Z9      \
	VPSRLQ     $side, upper, Z10     \
	KEEP(upper, Z9)                  \
	VPTERNLOGQ $0xd8, Z8, Z10, lower

// WITHIN swaps quarters between a register's lanes, by the laneStep in Z11, Z12 and Z8.
#define WITHIN(z) \
	VPERMQ  z, Z11, Z9  \
	VPROLVQ Z12, Z9, Z9 \
	KEEP(z, Z9)

// func transposeVector(b *[64]uint64, steps *[3]laneStep)
TEXT ·transposeVector(SB), NOSPLIT, $0-16
	MOVQ b+0(FP), AX
	MOVQ steps+8(FP), BX
	VMOVDQU64 0(AX), Z0
	VMOVDQU64 64(AX), Z1
	VMOVDQU64 128(AX), Z2
	VMOVDQU64 192(AX), Z3
	VMOVDQU64 256(AX), Z4
	VMOVDQU64 320(AX), Z5
	VMOVDQU64 384(AX), Z6
	VMOVDQU64 448(AX), Z7

	MOVQ         $0x00000000ffffffff, CX
	VPBROADCASTQ CX, Z8
	ACROSS(Z0, Z4, 32)
	ACROSS(Z1, Z5, 32)
	ACROSS(Z2, Z6, 32)
	ACROSS(Z3, Z7, 32)

	MOVQ         $0x0000ffff0000ffff, CX
	VPBROADCASTQ CX, Z8
	ACROSS(Z0, Z2, 16)
	ACROSS(Z1, Z3, 16)
	ACROSS(Z4, Z6, 16)
	ACROSS(Z5, Z7, 16)

	MOVQ         $0x00ff00ff00ff00ff, CX
	VPBROADCASTQ CX, Z8
	ACROSS(Z0, Z1, 8)
	ACROSS(Z2, Z3, 8)
	ACROSS(Z4, Z5, 8)
	ACROSS(Z6, Z7, 8)

	MOVL $3, CX

step:
	VMOVDQU64 laneStep_partner(BX), Z11
	VMOVDQU64 laneStep_turn(BX), Z12
	VMOVDQU64 laneStep_keep(BX), Z8
	WITHIN(Z0)
	WITHIN(Z1)
	WITHIN(Z2)
	WITHIN(Z3)
	WITHIN(Z4)
	WITHIN(Z5)
	WITHIN(Z6)
	WITHIN(Z7)
	ADDQ      $laneStep__size, BX
	DECL      CX
	JNZ       step

	VMOVDQU64 Z0, 0(AX)
	VMOVDQU64 Z1, 64(AX)
	VMOVDQU64 Z2, 128(AX)
	VMOVDQU64 Z3, 192(AX)
	VMOVDQU64 Z4, 256(AX)
	VMOVDQU64 Z5, 320(AX)
	VMOVDQU64 Z6, 384(AX)
	VMOVDQU64 Z7, 448(AX)
	VZEROUPPER
	RET
