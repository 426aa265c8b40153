//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "vector_amd64.h"

// PLAN leaves the plan of the tile R12 in R13.
#define PLAN \
	IMUL3L $tilePlan__size, R12, R13 \
	LEAQ   avx512Plan_tiles(AX)(R13*1), R13

// SPREAD fills each lane of z with a constant.
#define SPREAD(constant, z) \
	MOVQ         $constant, CX \
	VPBROADCASTQ CX, z

// func slideAVX512(v *avx512Plan, b *batch, parents unsafe.Pointer)
TEXT ·slideAVX512(SB), NOSPLIT, $0-24
	MOVQ v+0(FP), AX
	MOVQ b+8(FP), BX
	MOVQ parents+16(FP), R9

	SPREAD(0x2f2f2a2a25252020, Z16) // where the four passed cells lie in a laneSlide
	SPREAD(0x1010101010101010, Z17) // tiles from 16 up
	SPREAD(0x0010000000000000, Z18) // the backwards flag
	SPREAD(0x0001000100010001, Z19)
	VMOVDQU64 avx512Plan_weights(AX), Z20
	VPXORQ    Z21, Z21, Z21
	MOVL      $0x5555, CX
	KMOVW     CX, K5                // the key's half of each slot word
	KNOTW     K5, K6                // the rank's half

	XORL R8, R8
	XORL R10, R10 // the number of words written

child:
	BIRTH
	PLAN

	// Z0: the slide, as each view sees it.
	IMULQ     vectorPlan_movesPerTile(AX), R12
	ADDQ      DX, R12
	SHLQ      $6, R12
	ADDQ      avx512Plan_slides(AX), R12
	VMOVDQU64 (R12), Z0

	// Z3: the change of rank. Cells give tiles, tiles give codes, codes give weights.
	VBROADCASTI64X4 node_tiles(SI), Z1
	VPMULTISHIFTQB  Z0, Z16, Z2
	VPERMB          Z1, Z2, Z2
	VPTESTMB        Z17, Z2, K1
	VPSLLW          $2, Z2, Z2
	VPMULTISHIFTQB  tilePlan_passLow(R13), Z2, Z3
	VPMULTISHIFTQB  tilePlan_passHigh(R13), Z2, K1, Z3
	VPERMW          Z20, Z3, Z3
	VPMADDWD        Z19, Z3, Z3
	VPTESTMQ        Z18, Z0, K2
	VPSLLQ          $32, Z3, Z4
	VPADDD          Z4, Z3, K6, Z4
	VPSUBQ          Z4, Z21, K2, Z4

	// Z5: the moved tile's slot word in each view, from whichever line has it.
	VMOVDQU64 tilePlan_place(R13), Z6
	VPXORQ    Z5, Z5, Z5
	MOVQ      vectorPlan_slotsOffset(AX), CX
	LEAQ      tilePlan_lines(R13), DX

line:
	KMOVB  linePlan_views(DX), K3
	VPERMQ (SI)(CX*1), Z6, K3, Z5
	ADDQ   $linePlan__size, DX
	ADDQ   $64, CX
	CMPQ   CX, vectorPlan_nodeSize(AX)
	JB     line

	VPXORD    Z0, Z5, K5, Z5
	VPADDQ    Z4, Z5, Z5
	VMOVDQU64 tilePlan_probes(R13), Z7

	// The next child overwrites the lanes that have no view.
	VMOVDQU64 Z5, batch_words(BX)(R10*8)
	VMOVDQU64 Z0, batch_slides(BX)(R10*8)
	VMOVDQU64 Z7, batch_entries(BX)(R10*8)
	ADDQ      vectorPlan_views(AX), R10
	INCQ      R8
	CMPQ      R8, batch_count(BX)
	JB        child
	VZEROUPPER
	RET

// func finishAVX512(v *avx512Plan, b *batch, parents, out unsafe.Pointer, limit uint8) int
TEXT ·finishAVX512(SB), NOSPLIT, $0-48
	MOVQ v+0(FP), AX
	MOVQ b+8(FP), BX
	MOVQ parents+16(FP), R9
	MOVQ out+24(FP), DI

	SPREAD(0x0100000000000000, Z17) // 1 in the value's byte
	SPREAD(0x0200000000000000, Z18)
	SPREAD(0x0101010101010101, Z19)
	KMOVB avx512Plan_viewMask(AX), K7

	XORL R8, R8
	XORL R10, R10 // the number of words read
	XORL R14, R14

child:
	BIRTH
	PLAN

	// K1: the views whose value rises. It does if the stored bit is bit 1 of the old value plus 1.
	VMOVDQU64  batch_words(BX)(R10*8), Z0
	VPMOVZXBQ  batch_stored(BX)(R10*1), Z2
	VPSLLQ     $57, Z2, Z2
	VPADDQ     Z17, Z0, Z3
	VPXORQ     Z3, Z2, Z2
	VPTESTNMQ  Z18, Z2, K7, K1
	VPSUBQ     Z17, Z0, Z0
	VMOVDQA64  Z3, K1, Z0

	// Copy the head and the path, then the slot words with the new ones merged in.
	XORL R15, R15

head:
	VMOVDQU64 (SI)(R15*1), Z4
	VMOVDQU64 Z4, (DI)(R15*1)
	ADDQ      $64, R15
	CMPQ      R15, vectorPlan_slotsOffset(AX)
	JB        head

line:
	VMOVDQU64 (SI)(R15*1), Z4
	VPMOVZXBQ (tilePlan_lines+linePlan_laneOf)(R13), Z5
	KMOVB     (tilePlan_lines+linePlan_slots)(R13), K2
	VPERMQ    Z0, Z5, K2, Z4
	VMOVDQU64 Z4, (DI)(R15*1)
	ADDQ      $linePlan__size, R13
	ADDQ      $64, R15
	CMPQ      R15, vectorPlan_nodeSize(AX)
	JB        line

	MOVE

	// Raise the levels, their total and their worst. The bytes past the last level stay as they are.
	VMOVQ        node__size(SI), X4
	VPADDB       X19, X4, K1, X4
	VMOVDQU8     X4, K7, node__size(DI)
	KMOVB        K1, CX
	POPCNTL      CX, CX
	ADDW         node_total(SI), CX
	MOVW         CX, node_total(DI)
	MOVBLZX      node_worst(SI), DX
	VPBROADCASTB node_worst(SI), X5
	VPCMPUB      $6, X5, X4, K7, K2
	KMOVB        K2, CX
	CMPL         CX, $1
	SBBL         $-1, DX
	MOVB         DX, node_worst(DI)

	KEEP(limit+32(FP))

	ADDQ vectorPlan_views(AX), R10
	INCQ R8
	CMPQ R8, batch_count(BX)
	JB   child

	KEPT(out+24(FP))
	MOVQ AX, ret+40(FP)
	VZEROUPPER
	RET
