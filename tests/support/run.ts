import { crc32 } from "node:zlib";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { readLines } from "../../lib/base/lines.ts";
import { shellQuote } from "../../lib/base/text.ts";
import { REFERENCE, referencePath } from "./reference.ts";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));

interface RunOptions {
  stdin?: string | Uint8Array;
  env?: Record<string, string>;
  cwd?: string;
}

export const TILEPIPE = [
  Deno.execPath(),
  "run",
  "-A",
  "-q",
  "--config",
  `${ROOT}deno.json`,
  `--lock=${ROOT}deno.lock`,
  "--frozen",
  `${ROOT}cmd/tilepipe.ts`,
];

/** Deno's own cache, for a test that moves ours. */
export const DENO_DIR = JSON.parse(
  new TextDecoder().decode(
    new Deno.Command(Deno.execPath(), { args: ["info", "--json"] }).outputSync().stdout,
  ),
).denoDir;

function spawn([program, ...args]: string[], { env, cwd }: RunOptions) {
  return new Deno.Command(program, {
    args,
    env: { NO_COLOR: "1", TILEPIPE_LEXICA: REFERENCE ? referencePath("lexica") : "", ...env },
    cwd,
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
}

/** Starts the real command with all three streams piped. */
export function spawnTilepipe(args: string[], options: RunOptions = {}) {
  return spawn([...TILEPIPE, ...args], options);
}

/** Runs the real command to its end. `records` is its output as parsed JSON lines. */
export function tilepipe(args: string[], options: RunOptions = {}) {
  return finish(spawnTilepipe(args, options), options);
}

/** Runs a bash script, in which `tilepipe` and `deno` are this checkout's and this Deno. */
export function shell(script: string, options: RunOptions = {}) {
  const prelude = `tilepipe() { ${TILEPIPE.map(shellQuote).join(" ")} "$@"; }; export -f tilepipe
    PATH=${shellQuote(dirname(Deno.execPath()))}:$PATH`;
  return finish(spawn(["bash", "-c", `${prelude}\n${script}`], options), options);
}

async function finish(child: Deno.ChildProcess, options: RunOptions) {
  // A command may rightly exit without reading its input.
  const fed = new Blob([options.stdin ?? ""]).stream().pipeTo(child.stdin).catch(() => {});
  const [output] = await Promise.all([child.output(), fed]);
  const stdout = new TextDecoder().decode(output.stdout);
  return {
    code: output.code,
    stdout,
    stderr: new TextDecoder().decode(output.stderr),
    get records() {
      return stdout.split("\n").filter((line) => line !== "").map((line) => JSON.parse(line));
    },
  };
}

export { scratchFolder } from "../../lib/host/files.ts";

/** Starts `serve` on a free port. `await using` stops it. */
export async function startServer(args: string[], options: RunOptions = {}) {
  const child = spawnTilepipe(["serve", "--port", "0", "--no-open", ...args], options);
  const { value } = await readLines(child.stdout).next();
  if (!value) throw new Error(await new Response(child.stderr).text());
  return {
    ...JSON.parse(value.text),
    async [Symbol.asyncDispose]() {
      child.kill("SIGKILL");
      await child.status;
    },
  };
}

/** Polls until `read` gives something, for at most so long. */
export async function eventually(read, seconds = 60) {
  for (const end = Date.now() + 1000 * seconds; Date.now() < end;) {
    const value = await read();
    if (value) return value;
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
  throw new Error(`Timed out waiting for ${read}`);
}

/** For comparing large files, whose difference would take an age to print. */
export function digestOf(path: string) {
  return crc32(Deno.readFileSync(path));
}
