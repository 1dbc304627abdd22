import { generatorOf } from "../../lib/movegen/generator.ts";
import { Game } from "../../lib/rules/game.ts";
import { passesLeft } from "../../lib/rules/lull.ts";
import { languageRulesOf, TILE_SET_NAMES } from "../../lib/rules/tile_sets.ts";
import { BLANK } from "../../lib/rules/tiles.ts";
import { stateOf } from "../../lib/rules/turn.ts";
import { smallWorld } from "./small_worlds.ts";

/** Each way in which the built-in languages end a game, and two that end it sooner than any. */
const END_RULES = [
  ...new Map(TILE_SET_NAMES.map(languageRulesOf).map((rules) => [JSON.stringify(rules), rules]))
    .values(),
  { passLimit: 2, endScoring: "split" },
  { scorelessLimit: 1 },
];

/** The end of a small game, with the racks cut to these sizes, and some passes just made. */
export async function smallEndgame(seed: number, sizes: number[], variant = "classic") {
  const { engine, random } = await smallWorld(seed, { copies: 4, variant });
  const game = new Game(engine.rules, random);
  while (game.bag.length > 0 && game.end === "unfinished") {
    game.apply(generatorOf(engine).topScoring(game.position())[0].move);
  }
  // Blanks make minimax slow.
  const mayHoldBlank = variant === "classic" && sizes[0] <= 2 && sizes[1] <= 2;
  const racks = game.racks.map((tiles, seat) =>
    tiles.filter((tile, at) => tile !== BLANK || (mayHoldBlank && at === 0)).slice(0, sizes[seat])
  );
  if (game.end !== "unfinished" || racks.some((rack) => rack.length === 0)) return undefined;
  const rules = { ...engine.rules, ...END_RULES[random.below(END_RULES.length)] };
  const position = {
    ...game.position(),
    rules,
    scores: [0, 0],
    rack: racks[0],
    opponentRack: racks[1],
    scorelessTurns: random.below(passesLeft(rules, { scorelessTurns: 0, passes: 0 })),
    history: [],
  };
  return { engine, random, position, state: stateOf(position, racks, []) };
}
