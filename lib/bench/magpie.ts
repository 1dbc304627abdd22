// A MAGPIE binary, kept running so that its start-up is apart from the work that is timed.
import { dirname, join, resolve } from "node:path";
import { InputError } from "../base/errors.ts";
import { type Line, readLines } from "../base/lines.ts";
import type { Reporter } from "../base/reporter.ts";
import { formatCgp } from "../formats/cgp.ts";
import { isFile, systemReason } from "../host/files.ts";
import { SIM, type Workload } from "./workloads.ts";

/** Linux counts CPU time in these. */
const TICKS_A_SECOND = 100;

class Shell {
  readonly #child: Deno.ChildProcess;
  readonly #input: WritableStreamDefaultWriter<Uint8Array>;
  readonly #output: AsyncIterator<Line>;
  /** What `version` prints, which marks the end of a batch of commands. */
  readonly #marker: string;

  constructor(binary: string, cwd: string, settings: string, marker: string) {
    const quiet =
      "-mode sync -threads 1 -seed 1 -savesettings false -shwithmoves false -maxnumdplays 1";
    const args = ["set", ...`${settings} ${quiet}`.split(" ")];
    this.#child = new Deno.Command(binary, { args, cwd, stdin: "piped", stdout: "piped" }).spawn();
    this.#input = this.#child.stdin.getWriter();
    this.#output = readLines(this.#child.stdout);
    this.#marker = marker;
  }

  /** The CPU seconds that the commands took. */
  async time(commands: readonly string[]): Promise<number> {
    const before = await this.#seconds();
    this.#input.write(new TextEncoder().encode(`${[...commands, "version"].join("\n")}\n`)).catch(
      () => {},
    );
    for (;;) {
      const { done, value } = await this.#output.next();
      if (done) throw new InputError("The peer stopped before its work was done");
      if (/\(error \d+\)/.test(value.text ?? "")) {
        throw new InputError(`The peer says: ${value.text}`);
      }
      if (value.text?.trim() === this.#marker) return await this.#seconds() - before;
    }
  }

  close(): void {
    this.#child.kill();
  }

  async #seconds(): Promise<number> {
    const fields = (await Deno.readTextFile(`/proc/${this.#child.pid}/stat`)).split(") ").at(-1)!
      .split(" ");
    return (Number(fields[11]) + Number(fields[12])) / TICKS_A_SECOND;
  }
}

export class Magpie {
  /** Its settings for all but the listing of every move, which it does fastest without tables. */
  readonly configuration: string;
  readonly #tuned: Shell;
  readonly #plain: Shell;

  static async open(path: string, lexicon: string, reporter: Reporter): Promise<Magpie> {
    if (Deno.build.os !== "linux") throw new InputError("A peer can be timed only on Linux");
    const binary = resolve(path);
    const fileIn = (root: string, extension: string): Promise<boolean> =>
      isFile(join(root, "data", "lexica", `${lexicon}.${extension}`));
    const roots = [dirname(dirname(binary)), dirname(binary), Deno.cwd()];
    const root = roots[(await Promise.all(roots.map((root) => fileIn(root, "kwg")))).indexOf(true)];
    if (!root) {
      throw new InputError(`No data/lexica/${lexicon}.kwg beside ${path}, above it, or here`);
    }
    const [wordMap, rackTable] = [await fileIn(root, "wmp"), await fileIn(root, "rit")];
    if (!wordMap || !rackTable) {
      reporter.warn(`The peer lacks ${lexicon}.wmp or .rit, so it is not at its fastest`);
    }
    const version =
      await (async () =>
        await new Deno.Command(binary, { args: ["version"], cwd: root }).output())()
        .catch((error) => {
          throw new InputError(`${path}: ${systemReason(error)}`);
        });
    const marker = new TextDecoder().decode(version.stdout).trim().split("\n").at(-1)!;
    if (!version.success || marker === "") {
      throw new InputError(`${path} does not answer as MAGPIE does`);
    }
    const configuration = `-wmp ${wordMap} -rit ${wordMap && rackTable}`;
    const [tuned, plain] = [configuration, "-wmp false -rit false"]
      .map((tables) => new Shell(binary, root, `-lex ${lexicon} ${tables}`, marker));
    await Promise.all([tuned.time([]), plain.time([])]);
    return new Magpie(configuration, tuned, plain);
  }

  private constructor(configuration: string, tuned: Shell, plain: Shell) {
    this.configuration = configuration;
    this.#tuned = tuned;
    this.#plain = plain;
  }

  /** CPU seconds for the same work, less those that it takes to read the positions. */
  async time({ name, games, positions }: Workload): Promise<number> {
    if (name === "selfplay") return await this.#tuned.time([`autoplay games ${games}`]);
    const work = {
      movegen: ["generate -numplays 100000 -r1 all -r2 all"],
      sim: [
        `generate -numplays ${SIM.top} -r1 all -r2 all`,
        `simulate - -plies ${SIM.plies} -iterations ${
          SIM.top * SIM.iterations
        } -minplayiterations ${SIM.iterations} ` +
        "-scondition none -sr rr -threshold none -cutoff 0 -sinfer false",
      ],
      endgame: ["endgame -eplies 25 -ttfraction 0.002"],
    }[name]!;
    const shell = name === "movegen" ? this.#plain : this.#tuned;
    const loads = positions.map((position) => `cgp ${formatCgp(position)}`);
    return await shell.time(loads.flatMap((load) => [load, ...work])) - await shell.time(loads);
  }

  [Symbol.dispose](): void {
    this.#tuned.close();
    this.#plain.close();
  }
}
