// What the move generator's kernel offers its host. ../kernel.ts declares the same in TypeScript.
export * from "./board_kernel.as";
export { generate, pinShownGrids as pinShownBoard } from "./generate.as";
export { fillLeaveTable, valueLeavesBy } from "./leaves.as";
export { startList } from "./move_list.as";
export { rankCount, rankStep } from "./multisets.as";
export { shownRack } from "./parts.as";
export { addSibling, returnToSibling, searchSibling, takeSiblingsRack } from "./siblings.as";
export { counters, switchOff } from "./tuning.as";
export { countWordMap, fillWordTables, markPlayableRacks, placeWordMap } from "./word_map_build.as";
