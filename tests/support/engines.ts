import { Random } from "../../lib/base/random.ts";
import { parseCgp, positionOfCgp } from "../../lib/formats/cgp.ts";
import { buildWordGraph } from "../../lib/lexicon/build.ts";
import { createEngine } from "../../lib/movegen/custom_engine.ts";
import { openEngine } from "../../lib/movegen/engine.ts";
import { generatorOf } from "../../lib/movegen/generator.ts";
import { useWordMap } from "../../lib/movegen/word_map.ts";
import { copyBoard } from "../../lib/rules/board.ts";
import { Game } from "../../lib/rules/game.ts";
import { STANDARD_RULES } from "../../lib/rules/rules.ts";
import { ENGLISH, makeTileSet, tileSetOfLexicon } from "../../lib/rules/tile_sets.ts";
import { parseWord } from "../../lib/rules/tiles.ts";
import { referencePath } from "./reference.ts";

export const EMPTY = Array(15).fill("15").join("/");
export const CAT = EMPTY.split("/").with(7, "6CAT6").join("/");

export function positionOf(cgp: string, rules = STANDARD_RULES) {
  return positionOfCgp(parseCgp(cgp), rules);
}

/** English letters and points, with only these tiles in the set. */
export function toyRules(tiles: string) {
  const kinds = ENGLISH.letters.map((letter, tile) => ({
    letter,
    count: tiles.split(letter).length - 1,
    points: ENGLISH.points[tile],
    vowel: ENGLISH.vowels[tile],
  }));
  return { ...STANDARD_RULES, tiles: makeTileSet("toy", kinds) };
}

export function toyEngine(words: string[], rules = STANDARD_RULES, klv?, options?) {
  const graph = buildWordGraph(words.map((word) => parseWord(rules.tiles, word)));
  return createEngine(
    rules,
    { name: "toy", tiles: rules.tiles, graph, isDefault: false },
    klv,
    options,
  );
}

const engines = new Map();

/** A reference lexicon, or the default one, with its word map. */
export function engineNamed(name?: string) {
  const open = async () => {
    const rules = { ...STANDARD_RULES, tiles: tileSetOfLexicon(name ?? "") ?? ENGLISH };
    const engine = await openEngine(rules, {
      lexicon: name && referencePath("lexica", `${name}.kwg`),
    });
    await useWordMap(engine);
    return engine;
  };
  if (!engines.has(name)) engines.set(name, open());
  return engines.get(name);
}

/** Each position of a static game, with the move made there and the opponent's true rack. */
export function staticGame(engine, seed: number) {
  const game = new Game(engine.rules, new Random(seed));
  const turns = [];
  while (game.end === "unfinished") {
    const seen = game.position();
    const position = { ...seen, board: copyBoard(seen.board), history: [...seen.history] };
    const rated = generatorOf(engine).best(position);
    turns.push({ position, rated, opponentRack: game.racks[1 - game.onTurn] });
    game.apply(rated.move);
  }
  return turns;
}
