// What the board-reading kernel offers its host. ../board_reader.ts declares the same in TypeScript.
export { shownSquares, startBoard } from "../../movegen/kernel/board.as";
export { pinShownBoard } from "../../movegen/kernel/generate.as";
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
export { outlooks, poolShares } from "./outlook.as";
export { boardFeatures, readShownBoard } from "./prospects.as";
