// `endgame=`: who moves for a player once the bag is empty.
import { UsageError } from "../base/errors.ts";
import { decimal, oneOf } from "../base/options.ts";
import { generatorOf } from "../movegen/generator.ts";
import { bagSize } from "../rules/position.ts";
import { onOrOff, type Options, type Player, type PlayerType, SWITCH_WORDS } from "./player.ts";

export const STATIC = "hasty";
const SOLVER_SECONDS = 0.2;

export const ENDGAME_OPTIONS = {
  endgame: (text: string): boolean | typeof STATIC =>
    oneOf(...SWITCH_WORDS, STATIC)(text) === STATIC ? STATIC : onOrOff(text),
  "solver-time": decimal(0.001),
  traps: onOrOff,
};

/** Added to the player's own, which works without it. */
interface Setup {
  readonly endgame?: boolean | typeof STATIC;
  /** That of a `best` with nothing but its solver. */
  readonly solver?: unknown;
}

/** Most players never solve, and should not wait for the analysis service to load. */
async function solverType(): Promise<PlayerType> {
  return (await import(new URL("./best.ts", import.meta.url).href)).default;
}

export function withEndgameOption(type: PlayerType): PlayerType {
  return {
    options: { ...type.options, ...ENDGAME_OPTIONS },
    async prepare(options, context): Promise<Setup> {
      const { endgame, "solver-time": time, traps } = options as Options<typeof ENDGAME_OPTIONS>;
      if ((time ?? traps) !== undefined && endgame !== true) {
        throw new UsageError(`${time === undefined ? "traps" : "solver-time"} needs endgame=on`);
      }
      const own = await type.prepare(options, context) as object;
      if (endgame !== true) return { ...own, endgame };
      const solving = { time: time ?? SOLVER_SECONDS, model: "none", traps: traps ?? false };
      return { ...own, endgame, solver: await (await solverType()).prepare(solving, context) };
    },
    async create({ endgame, solver, ...own }: Setup, engine): Promise<Player> {
      const player = await type.create(own, engine);
      if (!endgame) return player;
      const finisher: Player = endgame === STATIC
        ? { choose: (position) => generatorOf(engine).best(position).move }
        : await (await solverType()).create(solver, engine);
      return {
        choose: (position, random, limits) =>
          (bagSize(position) > 0 ? player : finisher).choose(position, random, limits),
        [Symbol.dispose](): void {
          player[Symbol.dispose]?.();
          finisher[Symbol.dispose]?.();
        },
      };
    },
  };
}
