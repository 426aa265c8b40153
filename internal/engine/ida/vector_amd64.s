//go:build !purego

#include "go_asm.h"
#include "textflag.h"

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
