// The list of saved games, from which one goes on the table.
import type { SavedGame } from "../session/choice_schema.ts";
import type { Prompt } from "./play_prompt.ts";
import { fitted, SCREEN_WIDTH } from "./play_screen.ts";
import { styled } from "./style.ts";

const GAMES_AT_ONCE = 18;

function drawGame(game: SavedGame, number: number, isOnTable: boolean): string {
  const { savedAt, names, scores, lexicon = "", turns, over, fault } = game;
  // Swedish dates are written as ISO's are.
  const when = new Date(savedAt).toLocaleString("sv").slice(0, 16);
  const players = names.map((name, seat) => `${name.slice(0, 12)} ${scores[seat]}`).join(", ");
  const stage = isOnTable ? "on the table" : over ? "finished" : `turn ${turns + 1}`;
  const about = fault ?? `${fitted(players, 35)} ${fitted(lexicon, 8)} ${stage}`;
  return fitted(`${`${number}`.padStart(3)} ${when}  ${about}`, SCREEN_WIDTH).trimEnd();
}

export async function chooseSavedGame(prompt: Prompt): Promise<void> {
  const { table } = prompt;
  await table.saved;
  for (let skip = 0;;) {
    const { games, total } = await table.planner.savedList.page(skip, GAMES_AT_ONCE);
    const hasMore = total > GAMES_AT_ONCE;
    const line = await prompt.ask({
      page: [
        styled("bold", "Saved games"),
        ...games.map((game, at) => drawGame(game, skip + at + 1, table.holds(game.file))),
      ],
      said: [
        `Type a game's number to open it${hasMore ? `, or more to see all ${total}` : ""}. ` +
        "Enter goes back.",
      ],
    });
    if (!line) return;
    const game = games[Number(line) - skip - 1];
    if (game) return await table.resume(table.session.activeSeat, game.file);
    if (/^more$/i.test(line)) skip = skip + GAMES_AT_ONCE < total ? skip + GAMES_AT_ONCE : 0;
  }
}
