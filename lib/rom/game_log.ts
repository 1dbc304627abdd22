// The ROM's log (see genesis/engine/log.h) as game records, each replayed and rescored here.
import { mean, rounded, sum } from "../base/numbers.ts";
import type { Infer } from "../base/schema.ts";
import { type GameRecord, recordOfTranscript } from "../formats/game_record.ts";
import { parseGcg } from "../formats/gcg/parse.ts";
import type { RomNotes } from "./pack.ts";
import type { RomGameSchema } from "./record_schema.ts";

const TURN_FIGURES = ["anchors", "walked"];

export type RomGame = GameRecord & Infer<typeof RomGameSchema>;

/** One game's lines, from its "game" line on. */
function gameOf(lines: readonly string[], { lexicon }: RomNotes): RomGame {
  const figures: Record<string, number[]> = {};
  const turnFigures: Record<string, number>[] = [{}];
  const events: string[] = [];
  for (const line of lines) {
    const [name, number] = line.split(" ");
    if (line[0] === ">") {
      events.push(line);
      if (!line.includes("(")) turnFigures.push({});
    } else (figures[name] ??= []).push(Number(number));
    // The search is logged before its move, and the frames after it.
    if (TURN_FIGURES.includes(name)) turnFigures.at(-1)![name] = Number(number);
    if (name === "frames") turnFigures.at(-2)![name] = Number(number);
  }
  const { game: [seed], frames, anchors = [], walked = [], staticBytes = [], stackBytes = [] } =
    figures;
  const gcg = ["#player1 1 Gold", "#player2 2 Blue", ...events].map((text, index) => ({
    number: index + 1,
    text,
  }));
  const record = recordOfTranscript(parseGcg(gcg, `rom-${seed}`));
  const rom = {
    anchors: sum(anchors),
    walked: sum(walked),
    frames: frames && sum(frames),
    framesPerMove: frames && rounded(mean(frames), 1),
    staticBytes: staticBytes[0],
    stackBytes: stackBytes[0],
  };
  return {
    ...record,
    lexicon,
    turns: record.turns.map((turn, index) => ({ ...turn, ...turnFigures[index] })),
    seed,
    rom,
  };
}

export async function* romGames(
  log: AsyncIterable<string>,
  notes: RomNotes,
): AsyncGenerator<RomGame> {
  let lines: string[] | undefined;
  for await (const line of log) {
    if (line.startsWith("game ") || line === "over") {
      if (lines) yield gameOf(lines, notes);
      lines = line === "over" ? undefined : [];
    }
    lines?.push(line);
  }
  if (lines) yield gameOf(lines, notes);
}
