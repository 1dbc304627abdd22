// In an endgame that best play loses, a line that wins if the opponent makes the obvious moves.
import type { Engine } from "../../movegen/engine.ts";
import { generatorOf, type RatedMove } from "../../movegen/generator.ts";
import { endgameOpponentRack, type Position } from "../../rules/position.ts";
import { leadOf, stateOf } from "../../rules/turn.ts";
import { isReached, type Limit } from "../limit.ts";
import { movesOf } from "./open_position.ts";
import { after, isOver, staticMove, type World } from "./pre_endgame/worlds.ts";

/** Of the mover's plays at one turn, by static equity. */
const MOST_PLAYS = 1500;
/** In points: what each tile that the mover still holds may yet gain over static play. */
const PROMISE_OF_A_TILE = 3;
/** In points: so far behind even against static replies, no trap is looked for. */
const HOPELESS = 80;
/** Bounds the memory, whatever the time. */
const MOST_LINES = 50_000;

/** Moves in turn from the mover's, of which the opponent's are all the best by static equity. */
export interface Trap {
  readonly line: readonly RatedMove[];
  /** The mover's, at the end. */
  readonly lead: number;
}

/** The start of a line, with the mover on turn. */
interface Opening {
  readonly world: World;
  readonly line: readonly RatedMove[];
  readonly promise: number;
}

/** The move joins `line`. */
function afterStaticMove(engine: Engine, world: World, line: RatedMove[]): World {
  const rated = staticMove(engine, world);
  line.push(rated);
  return after(world, rated);
}

/** Both sides go on with static moves. */
function playedOut(engine: Engine, world: World, start: readonly RatedMove[]): Trap {
  const line = [...start];
  while (!isOver(world)) world = afterStaticMove(engine, world, line);
  return { line, lead: leadOf(world.state) };
}

/** Tries `favourite` first, as it gives least away, then the lines that come nearest to winning. */
export function findTrap(
  engine: Engine,
  position: Position,
  favourite: RatedMove,
  limit: Limit,
): Trap | undefined {
  const open: Opening[] = [];
  let tried = 0;

  function extend(from: Opening, rated: RatedMove): Trap {
    const line = [...from.line, rated];
    let world = after(from.world, rated);
    if (!isOver(world)) world = afterStaticMove(engine, world, line);
    const end = playedOut(engine, world, line);
    const promise = end.lead + PROMISE_OF_A_TILE * world.state.racks[0].length;
    if (!isOver(world)) open.push({ world, line, promise });
    tried++;
    return end;
  }

  const state = stateOf(position, [position.rack, endgameOpponentRack(position)], []);
  const root = { world: { state, weight: 1 }, line: [], promise: Infinity };
  const first = extend(root, favourite);
  if (first.lead > 0) return first;
  if (first.lead < -HOPELESS) return undefined;
  const queue = [root, ...open.splice(0)];
  for (let from = queue.pop(); from; from = queue.pop() ?? open.sort(byPromise).pop()) {
    generatorOf(engine).pin(from.world.state.board);
    for (const rated of movesOf(engine, from.world.state, MOST_PLAYS)) {
      if (tried >= MOST_LINES || isReached(limit)) return undefined;
      const end = extend(from, rated);
      if (end.lead > 0) return end;
    }
  }
}

function byPromise(a: Opening, b: Opening): number {
  return a.promise - b.promise;
}
