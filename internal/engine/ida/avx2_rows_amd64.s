//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "avx2_amd64.h"

// These steps take the children from their parents to columns, and back to nodes.

#define LIST_GROUP(offset, from, to) \
	VBROADCASTI128 (const_featuresOffset+const_groupSize*offset)(from), Y0 \
	VMOVDQU        Y0, (const_groupStride*offset)(to)                      \
	VMOVDQU        Y0, (const_groupStride*offset+32)(to)

// func listAVX2(p *vectorPlan, k *avx2, parents []ref)
TEXT ·listAVX2(SB), NOSPLIT, $0-40
	MOVQ p+0(FP), AX
	MOVQ k+8(FP), BX
	MOVQ parents_base+16(FP), R9
	MOVQ parents_len+24(FP), R10
	LEAQ (R9)(R10*8), R9
	NEGQ R10
	MOVQ vectorPlan_moves(AX), R11
	MOVQ moveTables_steps(R11), R13
	MOVQ vectorPlan_groups(AX), R12
	SUBQ $2, R12
	XORL DI, DI // the number of children

	// Writing four children and counting fewer saves a branch that cannot be predicted.
parent:
	MOVQ         (R9)(R10*8), SI
	VPBROADCASTQ (R9)(R10*8), Y0
	VMOVDQU      Y0, BATCH(batch_parents)(BX)(DI*8)
	MOVWLZX      node_state(SI), DX
	ADDL         DX, DX
	PREFETCHT0   (R13)(DX*8) // the steps that writeAVX2 takes
	MOVBLZX      const_featuresOffset(SI), DX
	MOVBLZX      node_moves(SI), CX
	SHLL         $4, DX
	ADDL         CX, DX
	MOVQ         moveTables_lists(R11)(DX*8), DX
	MOVL         DX, BATCH(batch_moves)(BX)(DI*1)
	SHRQ         $32, DX
	MOVL         DX, BATCH(batch_targets)(BX)(DI*1)
	LEAL         (DI)(DI*1), DX
	LEAQ         avx2_rows(BX)(DX*8), DX
	POPCNTL      CX, CX
	ADDL         CX, DI
	LIST_GROUP(0, SI, DX)
	LIST_GROUP(1, SI, DX)
	MOVL         R12, CX
	TESTL        CX, CX
	JNZ          group

listed:
	INCQ R10
	JNZ  parent
	MOVQ DI, BATCH(batch_count)(BX)
	VZEROUPPER
	RET

group:
	LIST_GROUP(2, SI, DX)
	ADDQ $const_groupSize, SI
	ADDQ $const_groupStride, DX
	DECL CX
	JNZ  group
	JMP  listed

#define ZIP_ROWS(row, x, y) \
	VMOVDQU (32*(row))(SI), y \
	ZIP(VPUNPCKLBW, VPUNPCKHBW, y, (32*(row)+32)(SI), x, y)

// EIGHT leaves two columns of eight rows in each of Y0 to Y7.
#define EIGHT(row) \
	ZIP_ROWS(row, Y0, Y1)                           \
	ZIP_ROWS(row+2, Y2, Y3)                         \
	ZIP_ROWS(row+4, Y4, Y5)                         \
	ZIP_ROWS(row+6, Y6, Y7)                         \
	ZIP(VPUNPCKLWD, VPUNPCKHWD, Y0, Y2, Y8, Y9)     \
	ZIP(VPUNPCKLWD, VPUNPCKHWD, Y1, Y3, Y10, Y11)   \
	ZIP(VPUNPCKLWD, VPUNPCKHWD, Y4, Y6, Y12, Y13)   \
	ZIP(VPUNPCKLWD, VPUNPCKHWD, Y5, Y7, Y14, Y15)   \
	ZIP(VPUNPCKLDQ, VPUNPCKHDQ, Y8, Y12, Y0, Y1)    \
	ZIP(VPUNPCKLDQ, VPUNPCKHDQ, Y9, Y13, Y2, Y3)    \
	ZIP(VPUNPCKLDQ, VPUNPCKHDQ, Y10, Y14, Y4, Y5)   \
	ZIP(VPUNPCKLDQ, VPUNPCKHDQ, Y11, Y15, Y6, Y7)

#define SPARE(i, y) VMOVDQU y, (32*i)(DI)
#define JOIN(i, y) \
	ZIP(VPUNPCKLQDQ, VPUNPCKHQDQ, y, (32*i)(DI), Y8, Y9) \
	VMOVDQU Y8, (64*i)(SI)                               \
	VMOVDQU Y9, (64*i+32)(SI)

// func transposeAVX2(rows *uint8, spare *[8]vector, blocks int)
TEXT ·transposeAVX2(SB), NOSPLIT, $0-24
	MOVQ rows+0(FP), SI
	MOVQ spare+8(FP), DI
	MOVQ blocks+16(FP), CX

block:
	EIGHT(8)
	EACH(SPARE)
	EIGHT(0)
	EACH(JOIN)
	ADDQ $BLOCK_BYTES, SI
	DECQ CX
	JNZ  block
	VZEROUPPER
	RET

#define WRITE_GROUP(offset, from, to) \
	VMOVDQU (const_groupStride*offset)(from), X0 \
	VMOVDQU X0, (const_featuresOffset+const_groupSize*offset)(to)

// func writeAVX2(p *vectorPlan, k *avx2, kept int)
TEXT ·writeAVX2(SB), NOSPLIT, $0-24
	MOVQ p+0(FP), AX
	MOVQ k+8(FP), BX
	MOVQ vectorPlan_moves(AX), R11
	MOVQ moveTables_steps(R11), R11
	MOVQ LAYOUT(layout_pathOffset), R13
	MOVQ vectorPlan_groups(AX), R14
	SUBQ $2, R14
	XORL R8, R8

child:
	// SI: the parent. DI: the child.
	MOVBLZX BATCH(batch_kept)(BX)(R8*1), DX
	MOVQ    BATCH(batch_parents)(BX)(DX*8), SI
	MOVQ    BATCH(batch_made)(BX)(R8*8), DI
	MOVBLZX BATCH(batch_moves)(BX)(DX*1), R9
	MOVQ    LAYOUT(layout_nodeSize), CX

line:
	VMOVDQU -32(SI)(CX*1), Y0
	VMOVDQU -64(SI)(CX*1), Y1
	VMOVDQU Y0, -32(DI)(CX*1)
	VMOVDQU Y1, -64(DI)(CX*1)
	SUBL    $const_cacheLine, CX
	JNZ     line

	SHLL  $4, DX
	LEAQ  avx2_rows(BX)(DX*1), DX
	WRITE_GROUP(0, DX, DI)
	WRITE_GROUP(1, DX, DI)
	TESTL R14, R14
	JNZ   groups

copied:
	// Advance the automaton.
	MOVL    R9, R10
	ANDL    $3, R10
	SHLL    $(16-const_legalShift), R9
	ORL     $0xffff, R9
	MOVWLZX node_state(SI), CX
	LEAL    (R10)(CX*4), CX
	ANDL    (R11)(CX*4), R9
	MOVL    R9, node_state(DI)

	// Extend the path.
	MOVWLZX node_depth(SI), DX
	LEAL    1(DX), CX
	MOVW    CX, node_depth(DI)
	LEAL    (DX)(DX*1), CX
	SHLXL   CX, R10, R10
	SHRL    $4, DX
	LEAL    (R13)(DX*4), DX
	ORL     (SI)(DX*1), R10
	MOVL    R10, (DI)(DX*1)

	INCL R8
	CMPQ R8, kept+16(FP)
	JB   child
	VZEROUPPER
	RET

groups:
	MOVL R14, CX
	MOVQ DI, R10

group:
	WRITE_GROUP(2, DX, R10)
	ADDQ $const_groupStride, DX
	ADDQ $const_groupSize, R10
	DECL CX
	JNZ  group
	JMP  copied
