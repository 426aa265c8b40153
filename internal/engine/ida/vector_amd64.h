// What the kernels share. AX holds a kernel's plan, which begins with a vectorPlan.

// BIRTH decodes birth R8 of the batch BX, given the parents R9. It leaves the parent in SI,
// the move in CX, the slide's index in DX, the blank's new cell in R11 and the tile in R12.
#define BIRTH \
	MOVL    batch_births(BX)(R8*4), SI     \
	MOVL    SI, CX                         \
	ANDL    $3, CX                         \
	ANDL    $~3, SI                        \
	ADDQ    R9, SI                         \
	MOVBLZX node_blank(SI), DX             \
	LEAL    (CX)(DX*4), DX                 \
	MOVBLZX vectorPlan_next(AX)(DX*1), R11 \
	MOVBLZX node_tiles(SI)(R11*1), R12

// MOVE makes the move that BIRTH decoded in DI, a copy of the parent. It spends CX, DX and R11.
#define MOVE \
	/* Slide the tile. */                 \
	SHRL    $2, DX                        \
	MOVB    R12, node_tiles(DI)(DX*1)     \
	MOVB    $0, node_tiles(DI)(R11*1)     \
	MOVB    R11, node_blank(DI)           \
	/* Advance the automaton. */          \
	MOVWLZX node_state(SI), DX            \
	LEAL    (CX)(DX*4), DX                \
	MOVQ    vectorPlan_automaton(AX), R11 \
	MOVWLZX (R11)(DX*2), DX               \
	MOVW    DX, node_state(DI)            \
	/* Extend the path. */                \
	MOVWLZX node_depth(SI), DX            \
	LEAL    1(DX), R11                    \
	MOVW    R11, node_depth(DI)           \
	LEAL    (DX)(DX*1), R11               \
	ANDL    $6, R11                       \
	SHLXL   R11, CX, CX                   \
	SHRL    $2, DX                        \
	ADDQ    vectorPlan_pathOffset(AX), DX \
	ORB     (SI)(DX*1), CX                \
	MOVB    CX, (DI)(DX*1)

// KEEP moves DI past the child if its worst level DX is within the limit. R14 holds 0, and R15 the size of a node.
#define KEEP(limit) \
	CMPB    DX, limit \
	CMOVQHI R14, R15  \
	ADDQ    R15, DI

// KEPT leaves in AX the number of children from out up to DI.
#define KEPT(out) \
	MOVQ vectorPlan_nodeSize(AX), CX \
	MOVQ DI, AX                      \
	SUBQ out, AX                     \
	XORL DX, DX                      \
	DIVQ CX
