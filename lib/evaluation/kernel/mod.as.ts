// What the board-reading kernel offers its host. ../board_reader.ts declares the same in TypeScript.
export * from "../../movegen/kernel/board_kernel.as";
export { findForeseenHooks, foreseePlay } from "./foresight.as";
export { pinShownBoard } from "./lane_cache.as";
export { outlooks, poolShares } from "./outlook.as";
export { drawShownBoard, planes, poolCounts } from "./planes.as";
export { boardFeatures, boardSums, readShownBoard, startProspects } from "./prospects.as";
