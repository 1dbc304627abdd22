// What the endgame kernel offers its host. ../endgame_kernel.ts declares the same in TypeScript.
export * from "../../../movegen/kernel/board_kernel.as";
export { setLimits } from "./clock.as";
export { nodesSearched } from "./negamax.as";
export {
  lastOutcome,
  readShown,
  searchShown,
  searchShownMove,
  shownMove,
  shownTiles,
} from "./root.as";
export { placeTable } from "./transpositions.as";
