// What every kernel that is built on this board offers its host: `BoardKernel` in ../kernel.ts.
export { shownSquares, startBoard } from "./board.as";
export { useHookCache } from "./hook_cache.as";
export { startMultisets } from "./multisets.as";
export {
  allowAnagrams,
  letterMultipliers,
  setRules,
  tilePoints,
  tileVowels,
  wordMultipliers,
} from "./rules.as";
export { scratchUsed } from "./scratch.as";
