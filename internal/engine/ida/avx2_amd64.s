//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "vector_amd64.h"

// SPREAD fills each lane of y with a constant.
#define SPREAD(constant, y) \
	MOVQ         $constant, CX \
	VMOVQ        CX, X0        \
	VPBROADCASTQ X0, y

// SPLIT turns indexes below 32 into those for two tables of 16. A shuffle gives 0 for a negative index.
#define SPLIT(index, low, high) \
	VPADDB Y14, index, low  \
	VPSUBB Y13, index, high

// CODES looks the indexes up in the pair of tables at an offset in quadPlan.codes.
#define CODES(offset, index, y) \
	VMOVDQU (quadPlan_codes+offset)(R13), y \
	VPSHUFB index, y, y

// WORD fills y with the parent's slot word for one lane of the quad whose offsets begin at R14.
#define WORD(lane, y) \
	MOVWLZX      (avx2Plan_offsets+2*lane)(AX)(R14*2), CX \
	VPBROADCASTQ (SI)(CX*1), y

// func slideAVX2(v *avx2Plan, b *batch, parents unsafe.Pointer)
TEXT ·slideAVX2(SB), NOSPLIT, $0-24
	MOVQ v+0(FP), AX
	MOVQ b+8(FP), BX
	MOVQ parents+16(FP), R9

	SPREAD(0x7070707070707070, Y14)
	SPREAD(0x1010101010101010, Y13)
	SPREAD(0x00000000ffffffff, Y12)
	VBROADCASTI128 avx2Plan_changeLow(AX), Y11
	VBROADCASTI128 avx2Plan_changeHigh(AX), Y10
	VPXOR          Y9, Y9, Y9

	XORL R8, R8
	XORL R10, R10 // the number of words written

child:
	BIRTH
	VBROADCASTI128 node_tiles(SI), Y7
	VBROADCASTI128 (node_tiles+16)(SI), Y8

	// R13: the tile's first quadPlan. R14: its first offset. R12: the slide's first quadSlide.
	IMUL3L $const_vectorViews, R12, R14
	IMUL3L $(const_vectorViews/const_quad*quadPlan__size), R12, R13
	ADDQ   avx2Plan_tiles(AX), R13
	IMULQ  vectorPlan_movesPerTile(AX), R12
	ADDQ   DX, R12
	IMULQ  avx2Plan_slideBytes(AX), R12
	ADDQ   avx2Plan_slides(AX), R12
	MOVQ   R10, DI
	ADDQ   vectorPlan_views(AX), R10

quad:
	// Cells give tiles.
	VMOVDQU quadSlide_passed(R12), Y0
	SPLIT(Y0, Y1, Y2)
	VPSHUFB Y1, Y7, Y1
	VPSHUFB Y2, Y8, Y2
	VPOR    Y1, Y2, Y3

	// Tiles give codes.
	SPLIT(Y3, Y1, Y2)
	CODES(0, Y1, Y3)
	CODES(32, Y1, Y4)
	CODES(64, Y2, Y5)
	CODES(96, Y2, Y6)
	VPOR     Y5, Y3, Y3
	VPOR     Y6, Y4, Y4
	VPBLENDD $0xcc, Y4, Y3, Y3
	VPAND    Y12, Y3, Y3

	// Y1: the change of rank, in the rank's place. Low and high bytes are summed apart.
	VPSHUFB Y3, Y11, Y1
	VPSHUFB Y3, Y10, Y2
	VPSADBW Y9, Y1, Y1
	VPSADBW Y9, Y2, Y2
	VPSLLW  $8, Y2, Y2
	VPADDW  Y2, Y1, Y1
	VPSLLQ  $32, Y1, Y1
	VPSIGNW Y0, Y1, Y1

	// Y2: the moved tile's slot word in each view.
	WORD(0, Y2)
	WORD(1, Y3)
	WORD(2, Y4)
	WORD(3, Y5)
	VPBLENDD $0x0c, Y3, Y2, Y2
	VPBLENDD $0xc0, Y5, Y4, Y4
	VPBLENDD $0xf0, Y4, Y2, Y2

	VMOVDQU quadSlide_keys(R12), Y0
	VPAND   Y12, Y0, Y3
	VPXOR   Y3, Y2, Y2
	VPADDW  Y1, Y2, Y2
	VMOVDQU quadPlan_probes(R13), Y4

	// The next child overwrites the lanes that have no view.
	VMOVDQU Y2, batch_words(BX)(DI*8)
	VMOVDQU Y0, batch_slides(BX)(DI*8)
	VMOVDQU Y4, batch_entries(BX)(DI*8)
	ADDQ    $quadSlide__size, R12
	ADDQ    $quadPlan__size, R13
	ADDQ    $const_quad, R14
	ADDQ    $const_quad, DI
	CMPQ    DI, R10
	JB      quad

	INCQ R8
	CMPQ R8, batch_count(BX)
	JB   child
	VZEROUPPER
	RET

// func finishAVX2(v *avx2Plan, b *batch, parents, out unsafe.Pointer, limit uint8) int
TEXT ·finishAVX2(SB), NOSPLIT, $0-48
	MOVQ v+0(FP), AX
	MOVQ b+8(FP), BX
	MOVQ parents+16(FP), R9
	MOVQ out+24(FP), DI

	SPREAD(0x0100000000000000, Y14) // 1 in the value's byte
	SPREAD(0x0200000000000000, Y13)

	// A value falls if the stored bit is not bit 1 of the old value plus 1.
	// The words get their new values, and b.stored a 1 for each that rises.
	MOVQ  batch_count(BX), R11
	IMULQ vectorPlan_views(AX), R11
	XORL  R10, R10

value:
	VPADDQ    batch_words(BX)(R10*8), Y14, Y0
	VPMOVZXBQ batch_stored(BX)(R10*1), Y1
	VPSLLQ    $57, Y1, Y1
	VPXOR     Y0, Y1, Y1
	VPAND     Y13, Y1, Y1
	VPSUBQ    Y1, Y0, Y0
	VMOVDQU   Y0, batch_words(BX)(R10*8)
	VPSLLQ    $6, Y1, Y1
	VMOVMSKPD Y1, CX
	XORL      $15, CX
	MOVL      avx2Plan_spread(AX)(CX*4), CX
	MOVL      CX, batch_stored(BX)(R10*1)
	ADDQ      $const_quad, R10
	CMPQ      R10, R11
	JB        value

	XORL R8, R8
	XORL R10, R10 // the number of words read

child:
	BIRTH
	XORL R15, R15

line:
	VMOVDQU (SI)(R15*1), Y0
	VMOVDQU 32(SI)(R15*1), Y1
	VMOVDQU Y0, (DI)(R15*1)
	VMOVDQU Y1, 32(DI)(R15*1)
	ADDQ    $64, R15
	CMPQ    R15, vectorPlan_nodeSize(AX)
	JB      line

	// R14: a 1 in the byte of each view whose level rises. The bytes past the last level stay as they are.
	MOVQ avx2Plan_viewMask(AX), R14
	ANDQ batch_stored(BX)(R10*1), R14
	MOVQ node__size(SI), R13
	ADDQ R14, R13
	MOVQ R13, node__size(DI)
	MOVE

	POPCNTQ R14, CX
	ADDW    node_total(SI), CX
	MOVW    CX, node_total(DI)

	// The worst level rises if one of the rising ones was as bad.
	VPBROADCASTB node_worst(SI), X0
	VPCMPEQB     node__size(SI), X0, X0
	VMOVQ        X0, CX
	MOVBLZX      node_worst(SI), DX
	ANDQ         R14, CX
	CMPQ         CX, $1
	SBBL         $-1, DX
	MOVB         DX, node_worst(DI)

	// Put each new word in its slot.
	MOVQ  vectorPlan_views(AX), R14
	IMULL $const_vectorViews, R12

word:
	MOVWLZX avx2Plan_offsets(AX)(R12*2), CX
	MOVQ    batch_words(BX)(R10*8), R11
	MOVQ    R11, (DI)(CX*1)
	INCL    R12
	INCQ    R10
	DECL    R14
	JNZ     word

	KEEP(limit+32(FP))

	INCQ R8
	CMPQ R8, batch_count(BX)
	JB   child

	KEPT(out+24(FP))
	MOVQ AX, ret+40(FP)
	VZEROUPPER
	RET
