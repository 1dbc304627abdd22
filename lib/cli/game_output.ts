// A game on standard output, in whichever form the user asked for.
import { oneOf } from "../base/options.ts";
import { formatGcg } from "../formats/gcg/write.ts";
import { drawGame } from "../terminal/game.ts";
import { optionalFlag } from "./flags.ts";
import type { InputGame } from "./input_game.ts";
import { writeRecord, writeText } from "./output.ts";

export const GAME_FORMAT_FLAG = {
  format: optionalFlag(
    "json|text|gcg",
    "JSON lines, a score sheet, or GCG (default: text on a terminal)",
    oneOf("json", "text", "gcg"),
  ),
};

export function writeGame(
  format: string | undefined,
  game: Pick<InputGame, "transcript" | "record">,
): void {
  if (format === "gcg") return writeText(formatGcg(game.transcript));
  const record = game.record();
  writeRecord(format, record, () => drawGame(record, game.transcript));
}
