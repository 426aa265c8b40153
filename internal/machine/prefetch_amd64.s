//go:build !purego

#include "textflag.h"

// func PrefetchBits(addresses []uint64)
TEXT ·PrefetchBits(SB), NOSPLIT, $0-24
	MOVQ addresses_base+0(FP), SI
	MOVQ addresses_len+8(FP), CX
	LEAQ (SI)(CX*8), CX
	JMP  test

next:
	MOVQ       (SI), AX
	SHRQ       $3, AX
	PREFETCHT0 (AX)
	ADDQ       $8, SI

test:
	CMPQ SI, CX
	JB   next
	RET
