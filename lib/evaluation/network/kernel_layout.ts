// How the network's kernel and its host lay out what passes between them. The kernel imports these
// numbers as it is compiled.

/** The parts of a network's state, in order. Each has a number for every weight. */
export const [WEIGHTS, GRADIENTS, FIRST_MOMENTS, SECOND_MOMENTS, AVERAGE] = [0, 1, 2, 3, 4];
export const STATE_PARTS = AVERAGE + 1;

/** The kernel works out this many of a layer's outputs at once, so their count is a multiple of it. */
export const OUTPUT_BLOCK = 32;
/**
 * A slab is the weights of so many outputs. A layer's weights are stored input by input or, so that
 * they are read in their order, slab by slab.
 */
export const SLAB = 8;
export const MAX_LAYER_WIDTH = 8192;
/** In one pass. */
export const MAX_ROWS = 256;
