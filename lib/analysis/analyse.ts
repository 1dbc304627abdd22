import { InputError } from "../base/errors.ts";
import { bagSize, type Position, unseenTiles } from "../rules/position.ts";
import { deadlineIn, secondsUntil } from "../search/limit.ts";
import { solverSuits } from "../search/solve/reach.ts";
import type { Analysis, AnalysisRequest } from "./analysis.ts";
import type { Analyst } from "./analyst.ts";
import { analyseBySimulation } from "./simulating.ts";
import { analyseBySolving } from "./solving.ts";

/** The best answer that there is time for, by the method that suits the phase of the game. */
export async function analyse(
  analyst: Analyst,
  position: Position,
  request: AnalysisRequest,
): Promise<Analysis> {
  const { seconds = Infinity, solverSeconds = seconds } = request;
  const deadline = deadlineIn(seconds);
  if (position.rack.length === 0) throw new InputError("The rack of the player to move is unknown");
  if (unseenTiles(position).length === 0) {
    throw new InputError("The game is over: the opponent has no tiles");
  }
  const isWanted = bagSize(position) > 0 ? request.solvesPreEndgames : request.solvesEndgames;
  const solves = isWanted !== false && solverSuits(position, solverSeconds);
  return (solves ? await analyseBySolving(analyst, position, request) : undefined) ??
    await analyseBySimulation(analyst, position, { ...request, seconds: secondsUntil(deadline) });
}
