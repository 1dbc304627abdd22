// What the endgame kernel offers its host. ../endgame_kernel.ts declares the same in TypeScript.
export * from "../../../movegen/kernel/board_kernel.as";
export { lastOutcome, nodesSearched, searchShown, setLimits, shownTiles } from "./negamax.as";
export { placeTable } from "./transpositions.as";
