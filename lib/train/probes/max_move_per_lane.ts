// The best play along each row and column, from its letters, its premiums and the rack alone.
import type { Engine } from "../../movegen/engine.ts";
import { generatorOf } from "../../movegen/generator.ts";
import { EMPTY, tileAt } from "../../rules/board.ts";
import { Game } from "../../rules/game.ts";
import { placedCount, PLAYED_THROUGH } from "../../rules/move.ts";
import type { Position } from "../../rules/position.ts";
import { RACK_SIZE } from "../../rules/rack.ts";
import { letterOf } from "../../rules/tiles.ts";
import { copyInputs, type Example, type Probe } from "./probe.ts";

/** Listing every move is slow, and a game's positions are much alike. */
const ONE_POSITION_IN = 3;

/** After a square's letter: its premiums, and whether it has a tile on either side. */
const SQUARE_FACTS = 8;

/** Rows, then columns: the best score and its count of tiles, or zeros. */
export function bestByLane(engine: Engine, position: Position): { score: number; tiles: number }[] {
  const { board } = position;
  const { size, symmetric } = board.layout;
  const lanes = Array.from({ length: 2 * size }, () => ({ score: 0, tiles: 0 }));
  for (const { move, score } of generatorOf(engine).all(position)) {
    if (move.kind !== "play") continue;
    const tiles = placedCount(move);
    const column = move.column + move.tiles.findIndex((tile) => tile !== PLAYED_THROUGH);
    // Plays that are listed only across: a lone tile with a word down too, and an opening's mirror.
    const isDownToo = !move.down && tiles === 1 &&
      (tileAt(board, move.row - 1, column) || tileAt(board, move.row + 1, column));
    const mirror = board.tileCount === 0 && symmetric ? [size + move.row] : [];
    for (
      const lane of [
        move.down ? size + move.column : move.row,
        ...isDownToo ? [size + column] : mirror,
      ]
    ) {
      if (lanes[lane].tiles === 0 || score > lanes[lane].score) lanes[lane] = { score, tiles };
    }
  }
  return lanes;
}

export function maxMovePerLane(engine: Engine): Probe {
  const { tiles: { letters: { length: kinds } }, layout } = engine.rules;
  const { size } = layout;
  const rackStart = size * (kinds + SQUARE_FACTS);
  const examplesOf = (position: Position): Example[] =>
    bestByLane(engine, position).map(({ score, tiles }, lane) => {
      const active = copyInputs(position.rack, rackStart);
      for (let along = 0; along < size; along++) {
        const [row, column, step] = lane < size ? [lane, along, 1] : [along, lane - size, 0];
        const start = along * (kinds + SQUARE_FACTS);
        const tile = tileAt(position.board, row, column);
        active.push(start + letterOf(tile));
        if (tile !== EMPTY) continue;
        const [letter, word] = [layout.letterMultipliers, layout.wordMultipliers].map((all) =>
          all[row * size + column]
        );
        const beside = [-1, 1].map((side) =>
          tileAt(position.board, row + side * step, column + side * (1 - step)) !== EMPTY
        );
        const facts = [letter > 1, letter > 2, letter > 3, word > 1, word > 2, word > 3, ...beside];
        facts.forEach((holds, fact) => holds && active.push(start + kinds + fact));
      }
      return { active, targets: [tiles, Number(tiles > 0), score] };
    });
  return {
    name: "max-move-per-lane",
    inputs: rackStart + 3 * kinds,
    heads: [{ name: "tiles", classes: RACK_SIZE + 1 }, { name: "hasPlay", classes: 2 }, {
      name: "score",
      scale: 10,
    }],
    // Every game is new, so those that are held out are apart from the rest.
    draw(random): Example[] {
      const game = new Game(engine.rules, random);
      const examples: Example[] = [];
      while (game.end === "unfinished") {
        if (random.below(ONE_POSITION_IN) === 0) examples.push(...examplesOf(game.position()));
        game.apply(generatorOf(engine).best(game.position()).move);
      }
      return examples;
    },
  };
}
