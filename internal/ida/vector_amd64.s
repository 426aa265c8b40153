//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// BIRTH decodes birth R8 of the batch BX, given the plan AX and the parents R9.
// It leaves the parent in SI, the move in CX, the slide's index in DX, the blank's
// new cell in R11, the tile in R12 and the tile's plan in R13.
#define BIRTH \
	MOVL    batch_births(BX)(R8*4), SI     \
	MOVL    SI, CX                         \
	ANDL    $3, CX                         \
	ANDL    $~3, SI                        \
	ADDQ    R9, SI                         \
	MOVBLZX node_blank(SI), DX             \
	LEAL    (CX)(DX*4), DX                 \
	MOVBLZX vectorPlan_next(AX)(DX*1), R11 \
	MOVBLZX node_tiles(SI)(R11*1), R12     \
	IMUL3L  $tilePlan__size, R12, R13      \
	LEAQ    vectorPlan_tiles(AX)(R13*1), R13

// SPREAD fills each lane of z with a constant.
#define SPREAD(constant, z) \
	MOVQ         $constant, CX \
	VPBROADCASTQ CX, z

// func slideVector(v *vectorPlan, b *batch, parents unsafe.Pointer)
TEXT ·slideVector(SB), NOSPLIT, $0-24
	MOVQ v+0(FP), AX
	MOVQ b+8(FP), BX
	MOVQ parents+16(FP), R9

	SPREAD(0x2f2f2a2a25252020, Z16) // where the four passed cells lie in a laneSlide
	SPREAD(0x1010101010101010, Z17) // tiles from 16 up
	SPREAD(0x0010000000000000, Z18) // the backwards flag
	SPREAD(0x0001000100010001, Z19)
	VMOVDQU64 vectorPlan_weights(AX), Z20
	VPXORQ    Z21, Z21, Z21
	MOVL      $0x5555, CX
	KMOVW     CX, K5                // the key's half of each slot word
	KNOTW     K5, K6                // the rank's half

	XORL R8, R8
	XORL R10, R10 // the number of words written

child:
	BIRTH

	// Z0: the slide, as each view sees it.
	IMULQ     vectorPlan_movesPerTile(AX), R12
	ADDQ      DX, R12
	SHLQ      $6, R12
	ADDQ      vectorPlan_slides(AX), R12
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

// Dependent table reads are cheaper one lane at a time than as gathers. Each loop
// starts the reads that the next one needs.
//
// func locateVector(b *batch, count int, out unsafe.Pointer, bytes uintptr)
TEXT ·locateVector(SB), NOSPLIT, $0-32
	MOVQ b+0(FP), BX
	MOVQ count+8(FP), R9
	XORL R8, R8

record:
	MOVQ       batch_entries(BX)(R8*8), SI
	MOVWLZX    batch_words(BX)(R8*8), AX
	MOVWLZX    (batch_words+2)(BX)(R8*8), CX
	MOVQ       probe_low(SI), DX
	MOVQ       probe_high(SI), DI
	MOVL       (DX)(AX*4), AX
	ADDL       (DI)(CX*4), AX
	MOVL       AX, batch_slides(BX)(R8*8) // over the key's change, which is spent
	ADDQ       probe_records(SI), AX
	MOVBLZX    (batch_slides+7)(BX)(R8*8), R11
	PREFETCHT0 (AX)
	PREFETCHT0 (AX)(R11*1)
	INCQ       R8
	CMPQ       R8, R9
	JB         record

	XORL R8, R8

entry:
	MOVQ    batch_entries(BX)(R8*8), SI
	MOVL    batch_slides(BX)(R8*8), AX
	MOVBLZX (batch_slides+7)(BX)(R8*8), R11
	MOVWLZX (batch_words+4)(BX)(R8*8), R10
	ADDQ    probe_records(SI), AX

	// CX: the cohort, then the address of the entry's bit.
	MOVBLZX (AX)(R11*1), CX
	ADDL    (AX), CX
	IMULQ   probe_rankBits(SI), R10
	ADDQ    probe_data(SI), R10
	ADDQ    R10, CX
	MOVQ    CX, batch_entries(BX)(R8*8)
	INCQ    R8
	CMPQ    R8, R9
	JB      entry

	// A prefetch holds up the pipeline until its page is found. In a loop of its own, more are in flight.
	XORL R8, R8

prefetch:
	MOVQ       batch_entries(BX)(R8*8), CX
	SHRQ       $3, CX
	PREFETCHT0 (CX)
	INCQ       R8
	CMPQ       R8, R9
	JB         prefetch

	// The children's places are as cold as the entries.
	MOVQ out+16(FP), DI
	MOVQ bytes+24(FP), DX
	ADDQ DI, DX

place:
	PREFETCHT0 (DI)
	ADDQ       $64, DI
	CMPQ       DI, DX
	JB         place

	XORL R8, R8

read:
	MOVQ    batch_entries(BX)(R8*8), CX
	MOVQ    CX, SI
	SHRQ    $3, SI
	ANDL    $7, CX
	MOVBLZX (SI), AX
	SHRXL   CX, AX, AX
	MOVB    AX, batch_stored(BX)(R8*1)
	INCQ    R8
	CMPQ    R8, R9
	JB      read
	RET

// func finishVector(v *vectorPlan, b *batch, parents, out unsafe.Pointer, limit uint8) int
TEXT ·finishVector(SB), NOSPLIT, $0-48
	MOVQ v+0(FP), AX
	MOVQ b+8(FP), BX
	MOVQ parents+16(FP), R9
	MOVQ out+24(FP), DI

	SPREAD(0x0100000000000000, Z17) // 1 in the value's byte
	SPREAD(0x0200000000000000, Z18)
	SPREAD(0x0101010101010101, Z19)
	KMOVB vectorPlan_viewMask(AX), K7

	XORL R8, R8
	XORL R10, R10 // the number of words read
	XORL R14, R14

child:
	BIRTH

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

	// Slide the tile.
	SHRL $2, DX
	MOVB R12, node_tiles(DI)(DX*1)
	MOVB $0, node_tiles(DI)(R11*1)
	MOVB R11, node_blank(DI)

	// Advance the automaton.
	MOVWLZX node_state(SI), DX
	LEAL    (CX)(DX*4), DX
	MOVQ    vectorPlan_automaton(AX), R11
	MOVWLZX (R11)(DX*2), DX
	MOVW    DX, node_state(DI)

	// Extend the path.
	MOVWLZX node_depth(SI), DX
	LEAL    1(DX), R11
	MOVW    R11, node_depth(DI)
	LEAL    (DX)(DX*1), R11
	ANDL    $6, R11
	SHLXL   R11, CX, CX
	SHRL    $2, DX
	ADDQ    vectorPlan_pathOffset(AX), DX
	ORB     (SI)(DX*1), CX
	MOVB    CX, (DI)(DX*1)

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

	// Keep the child if it is within the limit.
	CMPB    DX, limit+32(FP)
	CMOVQHI R14, R15
	ADDQ    R15, DI

	ADDQ vectorPlan_views(AX), R10
	INCQ R8
	CMPQ R8, batch_count(BX)
	JB   child

	MOVQ vectorPlan_nodeSize(AX), CX
	MOVQ DI, AX
	SUBQ out+24(FP), AX
	XORL DX, DX
	DIVQ CX
	MOVQ AX, ret+40(FP)
	VZEROUPPER
	RET
