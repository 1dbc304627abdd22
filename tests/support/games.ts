import { readGcg } from "../../lib/formats/gcg/parse.ts";
import { startMatch, transcriber } from "../../lib/match/match.ts";
import { engineNamed } from "./engines.ts";

export const PLAYERS = "#player1 a A\n#player2 b B\n";

export { readGcg };

/** The one game of these events between a and b. */
export async function gameOf(...events: string[]) {
  return (await readGcg(PLAYERS + events.join("\n")))[0];
}

export async function selfplayed(count: number, settings = {}) {
  const hasty = { name: "hasty", type: "hasty", setup: {} };
  const match = {
    engine: await engineNamed(),
    players: [hasty, hasty],
    seed: 3,
    pairs: false,
    ...settings,
  };
  const play = await startMatch(match);
  return await Array.fromAsync(
    { length: count },
    async (_, index) => transcriber(match)(await play(index)),
  );
}

/** Some bytes changed, dropped or repeated. */
export function mutated(bytes: Uint8Array, random) {
  const result = [...bytes];
  for (let edit = random.below(3); edit >= 0; edit--) {
    const [at, from] = [random.below(result.length), random.below(result.length)];
    const insert =
      [[], [random.below(256)], [result[from]], result.slice(from, from + 12)][random.below(4)];
    result.splice(at, random.below(10) === 0 ? 40 : 1, ...insert);
  }
  return Uint8Array.from(result);
}
