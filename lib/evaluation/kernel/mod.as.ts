// What the board-reading kernel offers its host. ../board_reader.ts declares the same in TypeScript.
export * from "../../movegen/kernel/board_kernel.as";
export {
  candidates,
  describeNext,
  rowFacts,
  startCandidates,
  startPosition,
} from "./candidates.as";
export { useLeaves } from "./leave_context.as";
export { shownHeld } from "./outlook.as";
export { drawShownBoard, planes } from "./planes.as";
export { poolCounts, setCounts } from "./pool.as";
export { startProspects } from "./prospects.as";
export { row } from "./tile_columns.as";
