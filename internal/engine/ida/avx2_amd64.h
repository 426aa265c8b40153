// AX is the plan, and BX the kernel. Every loop runs at least once.

#define LAYOUT(field) (vectorPlan_layout+field)(AX)
#define BATCH(field) (avx2_batch+field)
#define BLOCK_BYTES (const_blockSize*const_groupSize)

#define ZIP(low, high, a, b, x, y) \
	low  b, a, x \
	high b, a, y

// EACH does something for each of Y0 to Y7.
#define EACH(do) do(0, Y0); do(1, Y1); do(2, Y2); do(3, Y3); do(4, Y4); do(5, Y5); do(6, Y6); do(7, Y7)

// RISEN sets the top bit of Y0 for the children whose value has risen, of those that were read.
#define RISEN \
	VMOVDQU   sheet_rank(DI), Y0      \
	VMOVDQU   (sheet_rank+32)(DI), Y1 \
	VPSLLW    $15, Y0, Y0             \
	VPSLLW    $15, Y1, Y1             \
	VPACKSSWB Y1, Y0, Y0              \
	VPXOR     sheet_fallen(DI), Y0, Y0
