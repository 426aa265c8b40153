//go:build !purego

#include "textflag.h"

// TILE adds the change for the window's cell at an offset from SI.
#define TILE(offset) \
	MOVWLZX offset(SI), AX   \
	MOVWLZX (DI)(AX*2), AX   \
	MOVBLZX (R8)(AX*1), AX   \
	ADDW    offset+2(SI), AX \
	ADDW    (R9)(AX*2), DX

TEXT ·sumWindow(SB), NOSPLIT, $0-50
	MOVQ window_base+0(FP), SI
	MOVQ window_len+8(FP), CX
	MOVQ b+24(FP), DI
	MOVQ columns+32(FP), R8
	MOVQ changes+40(FP), R9
	XORL DX, DX

four:
	TILE(0)
	TILE(4)
	TILE(8)
	TILE(12)
	ADDQ $16, SI
	SUBQ $4, CX
	JG   four

	MOVW DX, ret+48(FP)
	RET
