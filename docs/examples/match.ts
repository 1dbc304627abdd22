// Plays the wary bot against static play:  deno run -A match.ts [GAMES]
import { openToolkit, playMatch } from "../../lib/mod.ts";

using kit = await openToolkit();
const players = [import.meta.resolve("./wary_bot.ts"), "hasty"];
const games = Number(Deno.args[0] ?? 20_000);
const { winRate, winRateError } = await playMatch(kit, { players, games, pairs: true, seed: 1 });
const percent = (share: number) => (100 * share).toFixed(1);
console.log(`The bot won ${percent(winRate)}% ± ${percent(winRateError)} of ${games} games`);
