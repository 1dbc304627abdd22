// Deno starts its Node layer for any import of a node: module or an npm package. That takes about as
// long as all of a short command's own work, and 4 MB in each thread, so what every command and
// every worker loads has no such import. tests/architecture_test.ts holds to that.

interface NodeModules {
  "node:fs": typeof import("node:fs");
  "node:os": typeof import("node:os");
  "node:path": typeof import("node:path");
  "node:url": typeof import("node:url");
  "node:zlib": typeof import("node:zlib");
}

/** Loads it now, for a need that is rare. */
export function nodeModule<Name extends keyof NodeModules>(name: Name): NodeModules[Name] {
  // deno-lint-ignore no-process-global
  return process.getBuiltinModule(name) as NodeModules[Name];
}
