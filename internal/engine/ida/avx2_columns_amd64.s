//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "avx2_amd64.h"

// These steps work on a block's columns, 32 children at once.

// HALVES defines a register's worth of bytes, whose halves are equal.
#define HALVES(name, low, high) \
	DATA name<>+0(SB)/8, $low   \
	DATA name<>+8(SB)/8, $high  \
	DATA name<>+16(SB)/8, $low  \
	DATA name<>+24(SB)/8, $high \
	GLOBL name<>(SB), RODATA|NOPTR, $32

#define BYTES(name, byte) HALVES(name, (byte*0x0101010101010101), (byte*0x0101010101010101))
#define WORDS(name, word) HALVES(name, (word*0x0001000100010001), (word*0x0001000100010001))

BYTES(one, 1)
BYTES(sixteen, 16)
BYTES(nearTop, 0x70)
BYTES(top, 0x80)
WORDS(digits23, 0x0601)
WORDS(digits45, 0x7818)
WORDS(digits67, 0x0701)
WORDS(minus720, 0xfd30)
WORDS(placeStrides, (place__size/8*(1+256*const_maxCells)))
HALVES(evensThenOdds, 0x0e0c0a0806040200, 0x0f0d0b0907050301)
HALVES(lowBits, 0x8040201008040201, 0)
HALVES(highBits, 0, 0x8040201008040201)

// While a block's views are located, these are in spare.
#define TARGET avx2_spare(BX)
#define TILE (avx2_spare+32)(BX)
#define LATER_TILE (avx2_spare+64)(BX)
#define HORIZONTAL (avx2_spare+96)(BX)
#define LIMIT (avx2_spare+128)(BX)

// SLOT leaves the children whose tile is in the slot at R11 in Y10, and takes their value into Y13.
#define SLOT \
	VPCMPEQB       Y11, Y12, Y10                 \
	VPADDB         one<>(SB), Y12, Y12           \
	MOVL           slotPlan_value(R11), CX       \
	VPBLENDVB      Y10, (SI)(CX*1), Y13, Y13     \
	VBROADCASTI128 slotPlan_frame(R11), Y8

// FRAME takes into y, for those children, the place of the slot's i-th tile in the table's frame.
#define FRAME(i, y) \
	MOVWLZX   (slotPlan_tiles+2*i)(R11), CX   \
	VPSHUFB   avx2_indexes(BX)(CX*1), Y8, Y14 \
	VPBLENDVB Y10, Y14, y, y

#define WIDE_FRAME(i, y) \
	MOVWLZX   (slotPlan_tiles+2*i)(R11), CX        \
	VPSHUFB   avx2_indexes(BX)(CX*1), Y8, Y14      \
	VPSHUFB   (avx2_indexes+32)(BX)(CX*1), Y9, Y15 \
	VPOR      Y14, Y15, Y14                        \
	VPBLENDVB Y10, Y14, y, y

// AFTER takes 1 from count if the earlier tile lies after the later. A tile that a slot lacks lies last.
#define AFTER(earlier, later, count) \
	VPCMPGTB later, earlier, Y15 \
	VPADDB   Y15, count, count

#define AFTER2(later, count) VPCMPGTB later, Y0, count; AFTER(Y1, later, count)
#define AFTER4(later, count) AFTER2(later, count); AFTER(Y2, later, count); AFTER(Y3, later, count)
#define AFTER6(later, count) AFTER4(later, count); AFTER(Y4, later, count); AFTER(Y5, later, count)

// WEIGH turns the digits in Y8 and Y9 into words.
#define WEIGH(weights, low, high) \
	ZIP(VPUNPCKLBW, VPUNPCKHBW, Y8, Y9, low, high) \
	VMOVDQU    weights<>(SB), Y15                  \
	VPMADDUBSW low, Y15, low                       \
	VPMADDUBSW high, Y15, high

#define SUBTRACT(weights) \
	WEIGH(weights, Y12, Y13) \
	VPSUBW Y12, Y10, Y10     \
	VPSUBW Y13, Y11, Y11

// BITS adds the bit that y numbers to two bytes of the key. Y12 and Y13 are lowBits and highBits.
#define BITS(y, low, high) \
	VPSHUFB y, Y12, Y15     \
	VPOR    Y15, low, low   \
	VPSHUFB y, Y13, Y15     \
	VPOR    Y15, high, high

#define KEY(i, y) \
	VPXOR top<>(SB), y, y \
	BITS(y, Y8, Y10)

#define WIDE_KEY(i, y) \
	VPXOR   top<>(SB), y, y       \
	VPADDB  nearTop<>(SB), y, Y14 \
	BITS(Y14, Y8, Y9)             \
	VPSUBSB sixteen<>(SB), y, Y14 \
	BITS(Y14, Y10, Y11)

#define STORE_WORDS(low, high, field) \
	VMOVDQU low, field(DI) \
	VMOVDQU high, (field+32)(DI)

// BY_SLOT looks up the children's slots in a table of the view at R10.
#define BY_SLOT(table, y) \
	VBROADCASTI128 table(R10), y \
	VPSHUFB        sheet_slot(DI), y, y

// func locateAVX2(p *vectorPlan, k *avx2, blocks int, limit uint8)
TEXT ·locateAVX2(SB), NOSPLIT, $0-25
	MOVQ         p+0(FP), AX
	MOVQ         k+8(FP), BX
	VPBROADCASTB limit+24(FP), Y0
	VMOVDQU      Y0, LIMIT
	LEAQ         avx2_rows(BX), SI   // the block's columns
	LEAQ         avx2_sheets(BX), DI
	XORL         R8, R8              // the block's number

block:
	// All the block's children are alive.
	MOVL  R8, DX
	SHLL  $5, DX
	MOVQ  BATCH(batch_count)(BX), CX
	SUBL  DX, CX
	MOVL  $32, R9
	CMPL  CX, R9
	CMOVLHI R9, CX
	MOVL  $-1, R9
	LEAL  1(CX), R10
	SHRL  $1, R10
	SHRL  $1, CX
	BZHIL R10, R9, R10
	BZHIL CX, R9, R9
	MOVW  R10, avx2_alive(BX)(R8*4)
	MOVW  R9, (avx2_alive+2)(BX)(R8*4)

	// Y0: the blank's new cell. Y1: its old one.
	VMOVDQU  BATCH(batch_targets)(BX)(DX*1), Y0
	VPSHUFB  evensThenOdds<>(SB), Y0, Y0
	VPERMQ   $0xd8, Y0, Y0
	VMOVDQU  (SI), Y1
	VMOVDQU  Y0, (SI)
	VMOVDQU  Y0, TARGET
	VMOVDQU  one<>(SB), Y7
	VPSUBB   Y0, Y1, Y2
	VPABSB   Y2, Y2
	VPCMPEQB Y7, Y2, Y2
	VMOVDQU  Y2, HORIZONTAL

	// Y2: the tile that moves. Y3: each tile in turn.
	VMOVDQU Y7, Y3
	MOVL    $1, R9
	LEAQ    (avx2_indexes+64)(BX), R10

tile:
	MOVL      vectorPlan_columns(AX)(R9*4), CX
	VMOVDQU   (SI)(CX*1), Y4
	VPCMPEQB  Y0, Y4, Y5
	VPBLENDVB Y5, Y1, Y4, Y4
	VPBLENDVB Y5, Y3, Y2, Y2
	VPADDB    Y7, Y3, Y3
	VMOVDQU   Y4, (SI)(CX*1)
	VPADDB    nearTop<>(SB), Y4, Y5
	VPSUBB    sixteen<>(SB), Y4, Y4
	VMOVDQU   Y5, (R10)
	VMOVDQU   Y4, 32(R10)
	ADDQ      $64, R10
	INCL      R9
	CMPQ      R9, LAYOUT(layout_firstLevel)
	JB        tile
	VPADDB    nearTop<>(SB), Y2, Y5
	VPSUBB    sixteen<>(SB), Y2, Y2
	VMOVDQU   Y5, TILE
	VMOVDQU   Y2, LATER_TILE
	LEAQ      vectorPlan_views(AX), R10
	MOVQ      LAYOUT(layout_views), R9

view:
	// Y11: the slot that changes. Y12: each slot in turn.
	VBROADCASTI128 viewPlan_slotOf(R10), Y11
	VBROADCASTI128 (viewPlan_slotOf+16)(R10), Y12
	VPSHUFB        TILE, Y11, Y11
	VPSHUFB        LATER_TILE, Y12, Y12
	VPOR           Y12, Y11, Y11
	VMOVDQU        Y11, sheet_slot(DI)
	VPXOR          Y12, Y12, Y12
	MOVQ           viewPlan_first(R10), R11
	MOVQ           viewPlan_end(R10), R12
	CMPB           vectorPlan_wide(AX), $0
	JNE            wideSlot

slot:
	SLOT
	EACH(FRAME)
	ADDQ $slotPlan__size, R11
	CMPQ R11, R12
	JB   slot
	JMP  framed

wideSlot:
	SLOT
	VBROADCASTI128 (slotPlan_frame+16)(R11), Y9
	EACH(WIDE_FRAME)
	ADDQ $slotPlan__size, R11
	CMPQ R11, R12
	JB   wideSlot

framed:
	VPSUBB  one<>(SB), Y13, Y13
	VPSLLW  $6, Y13, Y13
	VMOVDQU Y13, sheet_fallen(DI)

	// The rank's digits are negative here. See pattern.Rank.
	AFTER6(Y6, Y8)
	AFTER6(Y7, Y9)
	AFTER(Y6, Y7, Y9)
	WEIGH(digits67, Y10, Y11)
	VPMULLW minus720<>(SB), Y10, Y10
	VPMULLW minus720<>(SB), Y11, Y11
	AFTER4(Y4, Y8)
	AFTER4(Y5, Y9)
	AFTER(Y4, Y5, Y9)
	SUBTRACT(digits45)
	AFTER2(Y2, Y8)
	VPADDB Y8, Y8, Y8
	AFTER(Y0, Y1, Y8)
	AFTER2(Y3, Y9)
	AFTER(Y2, Y3, Y9)
	SUBTRACT(digits23)
	STORE_WORDS(Y10, Y11, sheet_rank)

	// Y8 to Y11: the key's bytes.
	VPXOR   Y8, Y8, Y8
	VPXOR   Y9, Y9, Y9
	VPXOR   Y10, Y10, Y10
	BY_SLOT(viewPlan_keyTop, Y11)
	VMOVDQU lowBits<>(SB), Y12
	VMOVDQU highBits<>(SB), Y13
	CMPB    vectorPlan_wide(AX), $0
	JNE     wideKey
	EACH(KEY)
	JMP     keyed

wideKey:
	EACH(WIDE_KEY)

keyed:
	ZIP(VPUNPCKLBW, VPUNPCKHBW, Y8, Y9, Y0, Y1)
	STORE_WORDS(Y0, Y1, sheet_keyLow)
	ZIP(VPUNPCKLBW, VPUNPCKHBW, Y10, Y11, Y0, Y1)
	STORE_WORDS(Y0, Y1, sheet_keyHigh)
	VMOVDQU TARGET, Y8
	BY_SLOT(viewPlan_number, Y9)
	WEIGH(placeStrides, Y0, Y1)
	STORE_WORDS(Y0, Y1, sheet_place)

	MOVL      viewPlan_level(R10), CX
	VMOVDQU   LIMIT, Y0
	VPCMPEQB  (SI)(CX*1), Y0, Y0
	BY_SLOT(viewPlan_sideways, Y1)
	VPXOR     HORIZONTAL, Y1, Y1
	VPMOVMSKB Y0, CX
	VPMOVMSKB Y1, DX
	ANDL      CX, DX
	MOVL      CX, sheet_tight(DI)
	MOVL      DX, sheet_early(DI)
	MOVL      $0, sheet_read(DI)

	ADDQ $sheet__size, DI
	ADDQ $viewPlan__size, R10
	DECL R9
	JNZ  view
	ADDQ $BLOCK_BYTES, SI
	INCL R8
	CMPQ R8, blocks+16(FP)
	JB   block
	VZEROUPPER
	RET

// KEEP lists the children of the low byte of DX, the first of which is in each byte of R14, and goes on to the next byte.
#define KEEP \
	MOVBLZX DX, CX                            \
	SHRL    $8, DX                            \
	MOVQ    (R13)(CX*8), R9                   \
	ADDQ    R14, R9                           \
	MOVQ    R9, BATCH(batch_kept)(BX)(R15*1)  \
	POPCNTL CX, CX                            \
	ADDL    CX, R15                           \
	ADDQ    R12, R14

// SPREAD takes 16 bits of the block's living children, and moves each to twice its place.
#define SPREAD(offset, to) \
	MOVBLZX (avx2_alive+offset+1)(BX)(R8*4), CX \
	MOVL    (R12)(CX*4), to                     \
	SHLL    $16, to                             \
	MOVBLZX (avx2_alive+offset)(BX)(R8*4), CX   \
	ORL     (R12)(CX*4), to

// func settleAVX2(p *vectorPlan, k *avx2, blocks int) int
TEXT ·settleAVX2(SB), NOSPLIT, $0-32
	MOVQ    p+0(FP), AX
	MOVQ    k+8(FP), BX
	LEAQ    avx2_rows(BX), SI
	LEAQ    avx2_sheets(BX), DI
	LEAQ    ·bitLists(SB), R13
	VMOVDQU one<>(SB), Y7
	VPXOR   Y6, Y6, Y6
	XORL    R8, R8
	XORL    R14, R14
	XORL    R15, R15

block:
	LEAQ vectorPlan_views(AX), R10
	MOVQ LAYOUT(layout_views), R9

view:
	// Y0 is -1 for a rise, and Y1 the change of the value.
	RISEN
	VPCMPGTB Y0, Y6, Y0
	MOVL     viewPlan_level(R10), CX
	VMOVDQU  (SI)(CX*1), Y1
	VPSUBB   Y0, Y1, Y1
	VMOVDQU  Y1, (SI)(CX*1)
	VPCMPEQB Y6, Y0, Y1
	VPOR     Y7, Y1, Y1
	VMOVDQU  sheet_slot(DI), Y2
	MOVQ     viewPlan_first(R10), R11

slot:
	MOVL     slotPlan_value(R11), CX
	VPCMPEQB Y6, Y2, Y3
	VPSUBB   Y7, Y2, Y2
	VPAND    Y1, Y3, Y3
	VPADDB   (SI)(CX*1), Y3, Y3
	VMOVDQU  Y3, (SI)(CX*1)
	ADDQ     $slotPlan__size, R11
	CMPQ     R11, viewPlan_end(R10)
	JB       slot
	ADDQ     $sheet__size, DI
	ADDQ     $viewPlan__size, R10
	DECL     R9
	JNZ      view

	LEAQ    ·spreadBits(SB), R12
	SPREAD(0, DX)
	SPREAD(2, R9)
	LEAL    (DX)(R9*2), DX
	MOVQ    $0x0808080808080808, R12
	KEEP
	KEEP
	KEEP
	KEEP
	ADDQ    $BLOCK_BYTES, SI
	INCL    R8
	CMPQ    R8, blocks+16(FP)
	JB      block
	MOVQ    R15, ret+24(FP)
	VZEROUPPER
	RET
