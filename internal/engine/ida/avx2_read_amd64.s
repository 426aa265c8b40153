//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "avx2_amd64.h"

// These steps read the tables, in one stage.

// WANT lists the lanes of the low byte of DX, whose first has the offset in X1, and goes on to the next byte.
#define WANT(advance) \
	MOVBLZX   DX, CX                      \
	SHRL      $8, DX                      \
	VPMOVZXBW (R13)(CX*8), X0             \
	VPADDW    X0, X0, X0                  \
	VPADDW    X1, X0, X0                  \
	VMOVDQU   X0, avx2_wanted(BX)(R10*2)  \
	POPCNTL   CX, CX                      \
	ADDL      CX, R10                     \
	VPADDW    advance, X1, X1

#define SPREAD_WORD(word, x) \
	MOVL         $(word), CX \
	VMOVD        CX, x       \
	VPBROADCASTW x, x

// func wantAVX2(p *vectorPlan, k *avx2, blocks int, also uint32) int
TEXT ·wantAVX2(SB), NOSPLIT, $0-40
	MOVQ  p+0(FP), AX
	MOVQ  k+8(FP), BX
	MOVL  also+24(FP), R11
	LEAQ  avx2_sheets(BX), DI
	LEAQ  ·bitLists(SB), R13
	SPREAD_WORD(32, X2)
	SPREAD_WORD(-16, X3)
	SPREAD_WORD(sheet__size-48, X4)
	VPXOR X1, X1, X1
	XORL  R8, R8
	XORL  R10, R10

block:
	MOVQ LAYOUT(layout_views), R9

view:
	MOVL  sheet_early(DI), CX
	ORL   R11, CX
	MOVL  sheet_read(DI), DX
	MOVL  CX, sheet_read(DI)
	ANDNL CX, DX, DX
	ANDL  avx2_alive(BX)(R8*4), DX
	WANT(X2)
	WANT(X3)
	WANT(X2)
	WANT(X4)
	ADDQ  $sheet__size, DI
	DECL  R9
	JNZ   view
	INCL  R8
	CMPQ  R8, blocks+16(FP)
	JB    block
	MOVQ  R10, ret+32(FP)
	RET

// FIND_WORD fetches the atlas's word for the i-th lane of four.
#define FIND_WORD(i) \
	MOVWLZX    (2*i)(R10)(R8*2), SI           \
	MOVWLZX    sheet_keyLow(BX)(SI*1), CX     \
	MOVWLZX    sheet_keyHigh(BX)(SI*1), DX    \
	MOVL       const_lowOffset(AX)(CX*4), CX  \
	ADDL       const_highOffset(AX)(DX*4), CX \
	MOVL       CX, (8*i)(R11)(R8*8)           \
	PREFETCHT0 (AX)(CX*1)

#define FIND_ENTRY(i) \
	MOVWLZX (2*i)(R10)(R8*2), SI                \
	MOVWLZX sheet_place(BX)(SI*1), DI           \
	MOVWLZX sheet_rank(BX)(SI*1), SI            \
	MOVL    (8*i)(R11)(R8*8), CX                \
	ADDL    place_word(R12)(DI*8), CX           \
	IMULQ   place_rankBits(R12)(DI*8), SI       \
	ADDQ    place_data(R12)(DI*8), SI           \
	MOVQ    (AX)(CX*1), CX                      \
	MOVL    place_region(R12)(DI*8), DX         \
	BEXTRQ  DX, CX, DX                          \
	ANDL    R13, CX                             \
	ADDQ    CX, SI                              \
	ADDQ    SI, DX                              \
	MOVQ    DX, (8*i)(R11)(R8*8)

// A prefetch holds up the pipeline until its page is found. In a loop of its own, more are in flight.
#define FETCH(i) \
	SHRXQ      R15, (8*i)(R11)(R8*8), CX \
	PREFETCHT0 (R14)(CX*4)

#define TAKE_BIT(i) \
	MOVWLZX (2*i)(R10)(R8*2), SI \
	MOVQ    (8*i)(R11)(R8*8), CX \
	SHRXQ   R15, CX, DX          \
	SHRXL   CX, (R14)(DX*4), CX  \
	MOVW    CX, sheet_rank(BX)(SI*1)

// EACH_LANE counts R8 up to 0, from the ends of the lists R10 and R11.
#define EACH_LANE(loop, do) \
	MOVQ R9, R8                \
loop:                          \
	do(0); do(1); do(2); do(3) \
	ADDQ $4, R8                \
	JNZ  loop

// func readAVX2(p *vectorPlan, k *avx2, wanted int)
TEXT ·readAVX2(SB), NOSPLIT, $0-24
	MOVQ p+0(FP), AX
	MOVQ k+8(FP), BX
	MOVQ vectorPlan_places(AX), R12
	MOVQ vectorPlan_cohortMask(AX), R13
	MOVQ vectorPlan_atlas(AX), AX
	XORL R14, R14
	MOVL $5, R15 // turns a bit's address into that of its four bytes

	// The last lane is repeated up to a multiple of 4.
	MOVQ         wanted+16(FP), R9
	VPBROADCASTW (avx2_wanted-2)(BX)(R9*2), X0
	VMOVQ        X0, avx2_wanted(BX)(R9*2)
	ADDQ         $3, R9
	ANDQ         $~3, R9
	LEAQ         avx2_wanted(BX)(R9*2), R10
	LEAQ         avx2_entries(BX)(R9*8), R11
	ADDQ         $avx2_sheets, BX
	NEGQ         R9

	EACH_LANE(word, FIND_WORD)
	EACH_LANE(entry, FIND_ENTRY)
	EACH_LANE(fetch, FETCH)
	EACH_LANE(bit, TAKE_BIT)
	RET

// func siftAVX2(p *vectorPlan, k *avx2, blocks int)
TEXT ·siftAVX2(SB), NOSPLIT, $0-24
	MOVQ p+0(FP), AX
	MOVQ k+8(FP), BX
	LEAQ avx2_sheets(BX), DI
	XORL R8, R8

block:
	MOVQ LAYOUT(layout_views), R9
	MOVL avx2_alive(BX)(R8*4), DX

view:
	RISEN
	VPMOVMSKB Y0, CX
	ANDL      sheet_read(DI), CX
	ANDL      sheet_tight(DI), CX
	ANDNL     DX, CX, DX
	ADDQ      $sheet__size, DI
	DECL      R9
	JNZ       view
	MOVL      DX, avx2_alive(BX)(R8*4)
	INCL      R8
	CMPQ      R8, blocks+16(FP)
	JB        block
	VZEROUPPER
	RET
