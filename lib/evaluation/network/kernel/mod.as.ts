// What the network's kernel offers its host. ../network.ts declares the same in TypeScript.
export { scratchUsed } from "../../../movegen/kernel/scratch.as";
export { adam } from "./adam.as";
export { backward, forward } from "./layer.as";
