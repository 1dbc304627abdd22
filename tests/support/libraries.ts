// Test libraries are pinned here, not in deno.json, so that using tilepipe never downloads them.
export { default as assert } from "node:assert/strict";
export { default as fc } from "npm:fast-check@4.11.0";
