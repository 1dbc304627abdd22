// A user's own bot as a type of player. Each of its moves is checked, as another engine's is.
import { InputError, quote, UsageError } from "../../base/errors.ts";
import { anyText, decimal, type Parser } from "../../base/options.ts";
import { isFile } from "../../host/files.ts";
import { addressOf, fileURLToPath } from "../../host/paths.ts";
import type { Engine } from "../../movegen/engine.ts";
import { useWordMap } from "../../movegen/word_map.ts";
import type { Move } from "../../rules/move.ts";
import type { Position } from "../../rules/position.ts";
import { withEndgameOption } from "../endgame_option.ts";
import { definePlayerType, onOrOff, type Player, type PlayerType } from "../player.ts";
import { Toolkit } from "./toolkit.ts";

/**
 * The default export of a module that `--player ./my_bot.ts` loads. It is called once on each thread.
 * If the module also exports `options`, an object of defaults, `./my_bot.ts:key=value` changes them.
 */
export type Bot<Options = Record<string, never>> = (
  kit: Toolkit,
  options: Options,
) => Player | Promise<Player>;

type BotOptions = Record<string, unknown>;

const PARSERS: Record<string, Parser<unknown>> = {
  number: decimal(-Number.MAX_SAFE_INTEGER),
  boolean: onOrOff,
  string: anyText,
};

/** From a path or a URL. */
export async function moduleType(written: string): Promise<PlayerType> {
  const address = addressOf(written);
  if (address.startsWith("file:") && !await isFile(fileURLToPath(address))) {
    throw new UsageError(`No file ${quote(written)} to load a player from`);
  }
  const { default: bot, options = {} } = await import(address).catch((error) => {
    throw failure(`${written}: Cannot load`, error, address);
  });
  if (typeof bot !== "function") {
    throw new InputError(`${written}: Its default export must be a function that makes a player`);
  }
  const keys = Object.keys(options).filter((key) => (typeof options[key]) in PARSERS);
  return withEndgameOption(definePlayerType({
    // Options are read in any case.
    options: Object.fromEntries(
      keys.map((key) => [key.toLowerCase(), PARSERS[typeof options[key]]]),
    ),
    async prepare(given, { engine, reporter }): Promise<{ chosen: BotOptions }> {
      await useWordMap(engine, reporter);
      const valueOf = (key: string): unknown => given[key.toLowerCase()] ?? options[key];
      return { chosen: Object.fromEntries(keys.map((key) => [key, valueOf(key)])) };
    },
    create: ({ chosen }, engine) =>
      seatBot((kit) => bot(kit, { ...options, ...chosen }), engine, written, address),
  }));
}

async function seatBot(bot: Bot, engine: Engine, name: string, address: string): Promise<Player> {
  const kit = new Toolkit(engine);
  const player = await Promise.try(() => bot(kit, {})).catch((error) => {
    throw failure(name, error, address);
  });
  if (typeof player?.choose !== "function") {
    throw new InputError(`${name}: Its default export must return an object with "choose"`);
  }
  const fail = (position: Position, error: unknown): never => {
    throw failure(`${name}, given ${kit.cgp(position)}`, error, address);
  };
  return {
    choose(position, random, limits): Move | Promise<Move> {
      try {
        const move = player.choose(position, random, limits);
        if (!(move instanceof Promise)) return legal(kit, position, move);
        return move.then((move) => legal(kit, position, move))
          .catch((error) => fail(position, error));
      } catch (error) {
        return fail(position, error);
      }
    },
    [Symbol.dispose](): void {
      player[Symbol.dispose]?.();
      kit[Symbol.dispose]();
    },
  };
}

function legal(kit: Toolkit, position: Position, move: Move): Move {
  if (!isMove(move)) {
    const hint = isMove((move as { move?: Move })?.move) ? '; return its "move"' : "";
    throw new InputError(`"choose" returned something that is not a move${hint}`);
  }
  const fault = kit.fault(position, move);
  if (fault) throw new InputError(fault);
  return move;
}

function isMove(move: Move | undefined): move is Move {
  if (move?.kind === "pass") return true;
  const isPlaced = move?.kind === "play" && Number.isInteger(move.row + move.column);
  return (isPlaced || move?.kind === "exchange") && Array.isArray(move.tiles) &&
    move.tiles.every(Number.isInteger);
}

/** One line, with the line of the user's module that threw. */
function failure(place: string, error: unknown, address: string): InputError {
  const { message = `${error}`, stack = "" } = (error ?? {}) as Error;
  const line = /^:(\d+)/.exec(stack.split(address)[1] ?? "")?.[1];
  const [cause] = message.split("\n");
  return new InputError(`${place}: ${cause}${line ? ` (line ${line})` : ""}`);
}
