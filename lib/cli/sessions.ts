// A game session from the command line, for `play` and `serve` alike.
import { join } from "node:path";
import { at, InputError, quote, UsageError } from "../base/errors.ts";
import { anyText, oneOf } from "../base/options.ts";
import { freshSeed } from "../base/random.ts";
import { CHALLENGE_RULES } from "../game/referee.ts";
import { isFile } from "../host/files.ts";
import { HUMAN, parsePlayerSpec, type PlayerSpec } from "../players/registry.ts";
import { savedGamesFolder, savedSettings } from "../session/saved_game.ts";
import { seatPlayers, type Sitters } from "../session/seats.ts";
import { Session } from "../session/session.ts";
import { engineOf, Engines } from "./engines.ts";
import {
  END_SCORING_FLAG,
  ENGINE_FLAGS,
  type FlagValues,
  optionalFlag,
  repeatedFlag,
  SEED_FLAG,
  valueFlag,
} from "./flags.ts";
import { forEachGame, type InputGame } from "./games.ts";
import { reporter } from "./messages.ts";
import { checkOutput, isSameFile } from "./output_guard.ts";

export const SESSION_FLAGS = {
  player: repeatedFlag(
    "TYPE[:key=value,…]",
    "your opponent (default: hasty), or twice for both seats",
    parsePlayerSpec,
  ),
  first: valueFlag(
    "1|2|draw",
    "which player moves first; a lone human is 1",
    oneOf("1", "2", "draw"),
    "draw",
  ),
  challenge: optionalFlag(
    CHALLENGE_RULES.join("|"),
    "the challenge rule (default: void)",
    oneOf(...CHALLENGE_RULES),
  ),
  save: optionalFlag(
    "FILE",
    "the GCG to keep the game in (default: a new one in your data folder)",
    anyText,
  ),
  resume: optionalFlag("FILE|last", "go on with a saved game", anyText),
  ...ENGINE_FLAGS,
  ...END_SCORING_FLAG,
  ...SEED_FLAG,
};

type SessionFlags = FlagValues<typeof SESSION_FLAGS>;

function specsOf({ player }: SessionFlags): PlayerSpec[] {
  if (player.length > 2) throw new UsageError("A game has two players");
  const [human, hasty] = [HUMAN, "hasty"].map(parsePlayerSpec);
  if (player.length === 2) return player;
  // A lone human with a name is the user, and a plain one is a second person.
  return player[0]?.type === HUMAN && player[0].settings !== ""
    ? [player[0], hasty]
    : [human, player[0] ?? hasty];
}

async function lastSavedGame(): Promise<string> {
  const entries = await Array.fromAsync(Deno.readDir(savedGamesFolder())).catch(() => []);
  const name = entries.map(({ name }) => name).filter((name) => name.endsWith(".gcg")).sort().at(
    -1,
  );
  if (name === undefined) throw new InputError(`No saved game in ${savedGamesFolder()}`);
  return join(savedGamesFolder(), name);
}

async function readSavedGame(path: string, flags: SessionFlags): Promise<InputGame> {
  const games: InputGame[] = [];
  await forEachGame(
    [path],
    flags,
    (game) => void games.push(game),
  );
  if (games.length === 0) Deno.exit(1);
  if (games.length > 1) {
    throw new InputError(`${path}: Holds ${games.length} games, and only one can be resumed`);
  }
  return games[0];
}

async function resumeSession(path: string, flags: SessionFlags, seed: number): Promise<Session> {
  const { transcript: saved, lexicon } = await readSavedGame(path, flags);
  const settings = savedSettings(saved.header);
  const specs = settings && flags.player.length === 0
    ? settings.specs.map(parsePlayerSpec)
    : specsOf(flags);
  const command = specs.find(({ type }) => type === "exec");
  if (command && flags.player.length === 0) {
    throw new UsageError(
      `A file may not start a program; to allow ${
        quote(command.name)
      }, give both players with --player`,
    );
  }
  // One opponent takes the seat of the bot that it replaces.
  if (flags.player.length === 1 && settings?.specs[0] !== HUMAN && settings?.specs[1] === HUMAN) {
    specs.reverse();
  }
  const rules = { ...saved.rules, endScoring: settings?.endScoring ?? flags.endScoring };
  const engine = await new Engines(flags).open(rules, lexicon, searchesFor(specs));
  const [first, second] = (await seatPlayers(specs, { engine, reporter }))
    .map((sitter, seat) =>
      sitter.bot ? sitter : { ...sitter, name: saved.header.players[seat].name }
    );
  const sitters: Sitters = [first, second];
  const rule = flags.challenge ?? settings?.rule ?? "void";
  // Another program's file is left as it is.
  if (!settings) checkOutput("--save", flags.save, "gcg", [path]);
  const savePath = flags.save ?? (settings && path);
  return at(path, () => new Session({ engine, sitters, rule, seed, saved, path: savePath }));
}

function searchesFor(specs: readonly PlayerSpec[]): number {
  return specs.some(({ type }) => type === "sim" || type === "best") ? Infinity : 0;
}

export async function openSession(flags: SessionFlags): Promise<Session> {
  const { seed = freshSeed(), save: path, resume, challenge: rule = "void" } = flags;
  const source = resume === "last" ? await lastSavedGame() : resume;
  if (path !== undefined && await isFile(path) && !(source && isSameFile(path, source))) {
    throw new UsageError(
      `${quote(path)} exists; go on with it by --resume, or save under another name`,
    );
  }
  checkOutput("--save", path, "gcg", [], flags);
  if (source !== undefined) return await resumeSession(source, flags, seed);
  const specs = specsOf(flags);
  const engine = await engineOf(flags, searchesFor(specs));
  const sitters = await seatPlayers(specs, { engine, reporter });
  const first = ({ "1": 0, "2": 1, draw: undefined } as const)[flags.first];
  return new Session({ engine, sitters, rule, seed, first, path });
}
