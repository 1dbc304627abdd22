// Bundles our own source for a browser, with lib/host/browser/ in the place of lib/host/.
import { PROJECT } from "../../../host/browser/places.ts";
import { importPackage } from "../../../host/packages.ts";
import { locatePackage, readSourceText, ROOT } from "./sources.ts";

const BUNDLER = "esbuild@0.28.2";
const HOST = new URL("lib/host/", ROOT).href;
const SITE = new URL("../", import.meta.url).href;
const MODULES = `${SITE}engine/modules.ts`;

/** Each has a file of the same name in browser/. What that leaves out fails if it is called. */
const REPLACED = [
  "bytes",
  "cache",
  "checksum",
  "environment",
  "event_loop",
  "files",
  "gzip",
  "packages",
  "paths",
  "room",
  "thread",
];
/** A browser has nothing of these. */
const ABSENT = ["download", "gpu", "platform", "programs", "spool"];
const [STUBS, NPM] = ["stubs:", "npm:"];

const COMPUTED_IMPORT = /\bimport\((?!\s*")/g;

/** The package's own types would make every command download it. */
// deno-lint-ignore no-explicit-any
type Untyped = any;

export interface Bundle {
  readonly script: string;
  /** The npm modules that it holds, such as "fflate@0.8.4/browser". */
  readonly packages: readonly string[];
}

function twinOf(address: string): string {
  return address.replace(HOST, `${HOST}browser/`);
}

function isHost(address: string, names: readonly string[]): boolean {
  return names.some((name) => address === `${HOST}${name}.ts`);
}

async function resolve(specifier: string, importer: string): Promise<string> {
  if (specifier.startsWith(STUBS)) return specifier;
  if (specifier.startsWith(NPM)) return await locatePackage(specifier.slice(NPM.length));
  const address = new URL(specifier, importer || undefined).href;
  if (address.startsWith("node:")) throw new Error(`A browser has no ${specifier}`);
  if (isHost(address, ABSENT)) return STUBS + address;
  return isHost(address, REPLACED) && importer !== twinOf(address) ? twinOf(address) : address;
}

async function load(address: string): Promise<string> {
  if (address.startsWith(STUBS)) {
    return Object.entries(await import(address.slice(STUBS.length))).map(([name, value]) =>
      typeof value === "function"
        ? `export function ${name}() { throw new Error("A browser cannot do this: ${name}"); }`
        : `export const ${name} = undefined;`
    ).join("\n");
  }
  const source = await readSourceText(address);
  if (!address.startsWith(ROOT.href) || !address.endsWith(".ts")) return source;
  const original = address.replace(`${HOST}browser/`, HOST);
  const isPartial = original !== address && isHost(original, REPLACED);
  const place = `file://${PROJECT}/${address.slice(ROOT.href.length)}`;
  const placed = source.replaceAll("import.meta.url", JSON.stringify(place));
  const isTheEngines = !address.startsWith(SITE);
  const rewritten = isTheEngines ? placed.replace(COMPUTED_IMPORT, "importByAddress(") : placed;
  return [
    placed === rewritten ? "" : `import { importByAddress } from ${JSON.stringify(MODULES)};`,
    rewritten,
    isPartial ? `export * from ${JSON.stringify(STUBS + original)};` : "",
  ].join("\n");
}

/** `constants` gives the value of each name that the source declares and does not define. */
export async function bundle(entry: URL, constants: Record<string, unknown> = {}): Promise<Bundle> {
  const esbuild = await importPackage<Untyped>(BUNDLER, "The site");
  const packages = new Set<string>();
  const setup = (build: Untyped): void => {
    build.onResolve({ filter: /./ }, async ({ path, importer }: Record<string, string>) => {
      if (path.startsWith(NPM)) packages.add(path.slice(NPM.length));
      return { path: await resolve(path, importer), namespace: "source" };
    });
    build.onLoad({ filter: /./ }, async ({ path }: { path: string }) => (
      { contents: await load(path), loader: /\.(ts|json)$/.exec(path)?.[1] ?? "js" }
    ));
  };
  const { outputFiles: [{ text }] } = await esbuild.build({
    entryPoints: [entry.href],
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2023",
    write: false,
    logLevel: "silent",
    define: Object.fromEntries(
      Object.entries(constants).map(([name, value]) => [name, `${JSON.stringify(value)}`]),
    ),
    plugins: [{ name: "tilepipe", setup }],
  });
  return { script: text, packages: [...packages].sort() };
}

/** It is a program of its own, which would otherwise outlive a caller that goes on. */
export async function stopBundler(): Promise<void> {
  await (await importPackage<Untyped>(BUNDLER, "The site")).stop();
}
