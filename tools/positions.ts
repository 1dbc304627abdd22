// Remakes positions/: self-play games cut off before each turn in rotation, and the result of
// playing the best static move there and then rolling out to the end.
import { formatGcg } from "../lib/formats/gcg/write.ts";
import { isTurn, type Transcript } from "../lib/game/transcript.ts";
import { writeFile } from "../lib/host/files.ts";
import { startMatch, transcriber } from "../lib/match/match.ts";
import { openEngine } from "../lib/movegen/engine.ts";
import { STANDARD_RULES } from "../lib/rules/rules.ts";

const COUNT = 66;
const LONGEST = 22;
const SEED = 2026;
const SIM = ["--top", "1", "--plies", "end", "--iterations", "10000", "--seed", `${SEED}`];

function cutBefore(whole: Transcript, turn: number): Transcript {
  const { player, rack } = whole.events[turn];
  const events = whole.events.slice(0, turn);
  return { ...whole, events, end: "unfinished", racks: player === 0 ? [rack, []] : [[], rack] };
}

const hasty = { name: "hasty", type: "hasty", setup: {} };
const match = {
  engine: await openEngine(STANDARD_RULES),
  players: [hasty, hasty],
  seed: SEED,
  pairs: false,
} as const;
const play = await startMatch(match);
for (let index = 0; index < COUNT; index++) {
  const whole = transcriber(match)(await play(index));
  const turns = whole.events.filter(({ action }) => isTurn(action)).length;
  const turn = Math.floor(index % LONGEST * (turns - 1) / LONGEST);
  await writeFile(
    `positions/games/${`${index + 1}`.padStart(2, "0")}.gcg`,
    formatGcg(cutBefore(whole, turn)),
  );
}
const { success, stdout } = await new Deno.Command(Deno.execPath(), {
  args: ["run", "-A", "cmd/sim.ts", "positions/games", ...SIM],
  stderr: "inherit",
}).output();
if (success) await writeFile("positions/truth.jsonl", stdout);
else Deno.exit(1);
