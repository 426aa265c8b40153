//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// portable.go has the same four steps in Go. Every loop here runs at least once.

#define LAYOUT(field) (Engine_layout+field)

// SPREAD fills each 64-bit lane of y with a constant.
#define SPREAD(constant, y) \
	MOVQ         $constant, CX \
	VMOVQ        CX, X0        \
	VPBROADCASTQ X0, y

// PASS adds to Y0 the changes of rank from the tiles on a pair of passed cells.
#define PASS(pair) \
	MOVBLZX (edge_passed+pair)(DX), CX     \
	MOVBLZX (edge_passed+4+pair)(DX), R11 \
	MOVBLZX node_tiles(SI)(CX*1), CX       \
	MOVBLZX node_tiles(SI)(R11*1), R11     \
	VPADDQ  (R13)(CX*8), Y0, Y0            \
	VPADDQ  (R14)(R11*8), Y0, Y0

// WORD fills y with the parent's slot word of one view.
#define WORD(view, y) \
	MOVWLZX      (mover_offset+2*(view))(R12), CX \
	VPBROADCASTQ (SI)(CX*1), y

// QUAD fills in the words and rows of four views from their changes.
#define QUAD(view, changes) \
	WORD(view, Y2)                               \
	WORD(view+1, Y3)                             \
	WORD(view+2, Y4)                             \
	WORD(view+3, Y5)                             \
	VPBLENDD $0x0c, Y3, Y2, Y2                   \
	VPBLENDD $0xc0, Y5, Y4, Y4                   \
	VPBLENDD $0xf0, Y4, Y2, Y2                   \
	VPADDD   changes, Y2, Y2                     \
	VMOVDQU  Y2, (batch_words+8*view)(BX)(DI*8)  \
	VPSRLQ   $const_rankShift, Y2, Y2            \
	VPAND    Y13, Y2, Y2                         \
	VPMULUDQ (mover_rankBits+8*view)(R12), Y2, Y2 \
	VPADDQ   (mover_data+8*view)(R12), Y2, Y2    \
	VMOVDQU  Y2, (batch_rows+8*view)(BX)(DI*8)

// WANT lists the lanes of some views and counts them, given the child's first lane in X0 and laneLists in R13.
#define WANT(views, count) \
	ADDL    views, views                  \
	VPADDW  (R13)(views*8), X0, X0        \
	VMOVDQU X0, batch_wanted(BX)(count*2) \
	POPCNTL views, views                  \
	ADDL    views, count

// func slideAVX2(e *Engine, b *batch, limit uint8, staged bool) (wanted int)
TEXT ·slideAVX2(SB), NOSPLIT, $0-32
	MOVQ e+0(FP), AX
	MOVQ b+8(FP), BX
	SPREAD(const_fall, Y14)
	SPREAD(const_rankMask, Y13)
	MOVBLZX      limit+16(FP), CX
	VMOVD        CX, X12
	VPBROADCASTB X12, X12
	MOVQ         LAYOUT(layout_views)(AX), CX
	MOVL         $-1, R15
	BZHIL        CX, R15, R15                 // the set of all views
	XORL         R8, R8                       // the child's number
	XORL         R9, R9                       // its offset
	XORL         DI, DI                       // its first lane
	XORL         R10, R10                     // wanted

child:
	// SI: the parent. DX: the edge. R12: the mover.
	MOVQ    batch_moves(BX)(R8*8), SI
	MOVL    SI, CX
	ANDL    $3, CX
	ANDQ    $~3, SI
	MOVBLZX node_blank(SI), DX
	LEAL    (CX)(DX*4), DX
	IMUL3L  $edge__size, DX, DX
	ADDQ    Engine_edges(AX), DX
	MOVBLZX edge_target(DX), CX
	MOVBLZX node_tiles(SI)(CX*1), CX
	ADDB    edge_axis(DX), CX
	MOVQ    Engine_movers(AX)(CX*8), R12
	MOVQ    SI, (batch_children+child_parent)(BX)(R9*1)
	MOVQ    DX, (batch_children+child_edge)(BX)(R9*1)
	MOVQ    R12, (batch_children+child_mover)(BX)(R9*1)
	MOVW    DI, (batch_children+child_lane)(BX)(R9*1)
	MOVW    R9, batch_alive(BX)(R8*2)

	// CX: the tight views, and then those to read first.
	VPCMPEQB  node__size(SI), X12, X0
	VPMOVMSKB X0, CX
	ANDL      R15, CX
	MOVB      CX, (batch_children+child_tight)(BX)(R9*1)
	MOVL      mover_cheap(R12), R11
	ANDL      CX, R11
	CMOVLNE   R11, CX
	BLSIL     CX, CX
	CMPB      staged+17(FP), $0
	CMOVLEQ   R15, CX

	MOVB         CX, (batch_children+child_read)(BX)(R9*1)
	VPBROADCASTW (batch_children+child_lane)(BX)(R9*1), X0
	LEAQ         ·laneLists(SB), R13
	WANT(CX, R10)

	// Y0: the change of each word's upper half.
	MOVQ  mover_passes(R12), R13
	MOVQ  (mover_passes+8)(R12), R14
	VPXOR Y0, Y0, Y0
	PASS(0)
	PASS(1)
	PASS(2)
	CMPQ  Engine_mostPassed(AX), $3
	JBE   passed
	PASS(3)

passed:
	VPBROADCASTQ edge_backwards(DX), Y1
	VPXOR        Y1, Y0, Y0
	VPSUBQ       Y1, Y14, Y1
	VPADDQ       Y1, Y0, Y0

	// Y1: the change of each key. The next child overwrites the lanes that have no view.
	VMOVDQU    mover_frame(R12), Y2
	VPERMD     edge_from(DX), Y2, Y1
	VMOVDQU    Y1, batch_blanks(BX)(DI*4)
	VPERMD     edge_keyChange(DX), Y2, Y1
	VPERMQ     $0xd8, Y0, Y0
	VPERMQ     $0xd8, Y1, Y1
	VPUNPCKLDQ Y0, Y1, Y6
	QUAD(0, Y6)
	CMPL       R15, $15
	JBE        next
	VPUNPCKHDQ Y0, Y1, Y6
	QUAD(4, Y6)

next:
	ADDQ LAYOUT(layout_lanes)(AX), DI
	ADDQ $child__size, R9
	INCQ R8
	CMPQ R8, batch_count(BX)
	JB   child
	MOVQ R10, wanted+24(FP)
	VZEROUPPER
	RET

// func siftAVX2(b *batch, living int, next viewSet) (kept, wanted int)
TEXT ·siftAVX2(SB), NOSPLIT, $0-40
	MOVQ    b+0(FP), BX
	MOVQ    living+8(FP), R8
	MOVBLZX next+16(FP), R11
	LEAQ    batch_alive(BX)(R8*2), R9
	NEGQ    R8
	LEAQ    batch_children(BX), R10
	MOVQ    $const_packBytes, R12
	LEAQ    ·laneLists(SB), R13
	XORL    R14, R14
	XORL    AX, AX // kept
	XORL    DI, DI // wanted

child:
	MOVWLZX      (R9)(R8*2), SI
	MOVW         SI, batch_alive(BX)(AX*2)
	MOVWLZX      child_lane(R10)(SI*1), CX
	VPBROADCASTW child_lane(R10)(SI*1), X0
	MOVQ         batch_rises(BX)(CX*1), CX
	IMULQ        R12, CX
	SHRQ         $56, CX

	// DX: the views to read. CX: those that cut.
	MOVBLZX child_tight(R10)(SI*1), DX
	MOVBLZX child_read(R10)(SI*1), R15
	ANDL    DX, CX
	ORL     R11, DX
	ANDNL   DX, R15, DX
	ORB     DX, child_read(R10)(SI*1)
	ANDL    R15, CX
	CMOVLNE R14, DX
	CMPL    CX, $1
	ADCL    $0, AX
	WANT(DX, DI)
	INCQ    R8
	JNZ     child

	MOVQ AX, kept+24(FP)
	MOVQ DI, wanted+32(FP)
	RET

// Dependent reads are cheaper one lane at a time than as gathers.
//
// func readAVX2(a *atlas, b *batch, wanted int)
TEXT ·readAVX2(SB), NOSPLIT, $0-24
	MOVQ a+0(FP), AX
	MOVQ b+8(FP), BX
	MOVQ atlas_records(AX), R12
	MOVQ atlas_maps(AX), R13
	MOVL atlas_cells(AX), R14

	// R8 counts up to 0, from the ends of the lists R10 and R11.
	MOVQ wanted+16(FP), R9
	LEAQ batch_wanted(BX)(R9*2), R10
	LEAQ batch_addresses(BX)(R9*8), R11
	NEGQ R9
	MOVQ R9, R8

record:
	MOVWLZX    (R10)(R8*2), SI
	MOVWLZX    batch_words(BX)(SI*8), CX
	MOVWLZX    (batch_words+2)(BX)(SI*8), DX
	MOVL       atlas_low(AX)(CX*4), CX
	ADDL       atlas_high(AX)(DX*4), CX
	MOVL       CX, (R11)(R8*8)
	PREFETCHT0 (R12)(CX*1)
	INCQ       R8
	JNZ        record
	MOVQ       R9, R8

entry:
	MOVWLZX (R10)(R8*2), SI
	MOVL    (R11)(R8*8), CX
	MOVWLZX record_regionMap(R12)(CX*1), DX
	IMULL   R14, DX
	ADDL    batch_blanks(BX)(SI*4), DX
	MOVBLZX (R13)(DX*1), DX
	ADDL    record_cohort(R12)(CX*1), DX
	ADDQ    batch_rows(BX)(SI*8), DX
	MOVQ    DX, (R11)(R8*8)
	INCQ    R8
	JNZ     entry
	MOVQ    R9, R8

	// A prefetch holds up the pipeline until its page is found. In a loop of its own, more are in flight.
prefetch:
	MOVQ       (R11)(R8*8), CX
	SHRQ       $3, CX
	PREFETCHT0 (CX)
	INCQ       R8
	JNZ        prefetch
	XORL       R14, R14
	MOVQ       R9, R8

rise:
	MOVWLZX (R10)(R8*2), SI
	MOVQ    (R11)(R8*8), CX
	MOVQ    CX, DX
	SHRQ    $5, DX
	SHRXL   CX, (R14)(DX*4), CX
	XORB    (batch_words+7)(BX)(SI*8), CX
	ANDL    $1, CX
	ADDB    CX, (batch_words+7)(BX)(SI*8)
	MOVB    CX, batch_rises(BX)(SI*1)
	INCQ    R8
	JNZ     rise
	RET

// PUT writes the slot word of one view.
#define PUT(view) \
	MOVWLZX (mover_offset+2*(view))(R12), CX  \
	MOVQ    (batch_words+8*(view))(BX)(R13*8), R11 \
	MOVQ    R11, (DI)(CX*1)

// func writeAVX2(e *Engine, b *batch, living int, out unsafe.Pointer)
TEXT ·writeAVX2(SB), NOSPLIT, $0-32
	MOVQ  e+0(FP), AX
	MOVQ  b+8(FP), BX
	MOVQ  out+24(FP), DI
	MOVQ  LAYOUT(layout_nodeSize)(AX), R15
	VMOVQ LAYOUT(layout_viewBytes)(AX), X14
	XORL  R8, R8

child:
	MOVWLZX batch_alive(BX)(R8*2), CX
	MOVQ    (batch_children+child_parent)(BX)(CX*1), SI
	MOVQ    (batch_children+child_edge)(BX)(CX*1), DX
	MOVQ    (batch_children+child_mover)(BX)(CX*1), R12
	MOVWLZX (batch_children+child_lane)(BX)(CX*1), R13
	MOVQ    R15, CX

line:
	VMOVDQU -32(SI)(CX*1), Y0
	VMOVDQU -64(SI)(CX*1), Y1
	VMOVDQU Y0, -32(DI)(CX*1)
	VMOVDQU Y1, -64(DI)(CX*1)
	SUBL    $const_cacheLine, CX
	JNZ     line

	// The bytes past the last level stay as they are.
	VPAND  batch_rises(BX)(R13*1), X14, X0
	VPADDB node__size(SI), X0, X0
	VMOVQ  X0, node__size(DI)

	// Slide the tile.
	MOVBLZX edge_target(DX), CX
	MOVBLZX edge_blank(DX), R9
	MOVBLZX node_tiles(SI)(CX*1), R11
	MOVB    R11, node_tiles(DI)(R9*1)
	MOVB    $0, node_tiles(DI)(CX*1)
	MOVB    CX, node_blank(DI)

	// Advance the automaton.
	MOVBLZX edge_move(DX), R9
	MOVWLZX node_state(SI), CX
	LEAL    (R9)(CX*4), CX
	MOVQ    Engine_steps(AX), R11
	MOVL    (R11)(CX*4), CX
	MOVW    CX, node_state(DI)
	SHRL    $16, CX
	ANDB    edge_legal(DX), CX
	MOVB    CX, node_moves(DI)

	// Extend the path.
	MOVWLZX node_depth(SI), DX
	LEAL    1(DX), CX
	MOVW    CX, node_depth(DI)
	LEAL    (DX)(DX*1), CX
	ANDL    $6, CX
	SHLXL   CX, R9, R9
	SHRL    $2, DX
	ADDQ    LAYOUT(layout_pathOffset)(AX), DX
	ORB     (SI)(DX*1), R9
	MOVB    R9, (DI)(DX*1)

	// Lanes without a view have the first view's slot, so that one comes last.
	CMPQ LAYOUT(layout_lanes)(AX), $4
	JBE  quad
	PUT(7)
	PUT(6)
	PUT(5)
	PUT(4)

quad:
	PUT(3)
	PUT(2)
	PUT(1)
	PUT(0)
	ADDQ R15, DI
	INCQ R8
	CMPQ R8, living+16(FP)
	JB   child
	VZEROUPPER
	RET
