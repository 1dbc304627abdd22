// What the endgame kernel offers its host. ../endgame_kernel.ts declares the same in TypeScript.
export { shownSquares, startBoard } from "../../movegen/kernel/board.as";
export { startMultisets } from "../../movegen/kernel/multisets.as";
export {
  allowAnagrams,
  letterMultipliers,
  setRules,
  tilePoints,
  tileVowels,
  wordMultipliers,
} from "../../movegen/kernel/rules.as";
export { scratchUsed } from "../../movegen/kernel/scratch.as";
export { lastOutcome, nodesSearched, searchShown, setLimits, shownTiles } from "./negamax.as";
export { placeTable } from "./transpositions.as";
