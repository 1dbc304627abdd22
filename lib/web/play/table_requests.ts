// The requests that are not moves: new and saved games, consent, the clock, and looking up words.
import { formatGcg } from "../../formats/gcg/write.ts";
import { lexiconFields } from "../../game/lexicon_choice.ts";
import { anagramsOf, judgeWords } from "../../session/word_tools.ts";
import type { Handlers } from "./client.ts";
import type { Reply, RequestType } from "./message_schema.ts";

const GAMES_AT_ONCE = 20;

export const TABLE_REQUESTS = {
  undo: ({ table, seat }) => table.undo(seat),
  resign: ({ session, seat }) => session.resign(seat),
  pause: ({ table, seat }, { paused }) => table.pause(seat, paused),
  new: ({ table, seat }, { choice }) =>
    choice ? table.newGame(seat, choice) : table.playAgain(seat),
  resume: ({ table, seat }, { file }) => table.resume(seat, file),
  answer: ({ table, seat }, { agrees }) => table.answer(seat, agrees),
  link({ table, session, key: own, linkOf }, { seat, keys = [] }): Reply {
    const key = table.people.keyOf(session, seat, [...keys, own ?? ""]);
    return { type: "link", key, url: linkOf(key) };
  },
  unlink: ({ table, key }) => table.unlink(key),
  menu: async ({ table, seat }): Promise<Reply> => ({ type: "menu", ...await table.menu(seat) }),
  async games({ table }, { skip = 0 }): Promise<Reply> {
    await table.saved;
    const { games, total } = await table.planner.savedList.page(skip, GAMES_AT_ONCE);
    const marked = games.map((game) => ({ ...game, onTable: table.holds(game.file) }));
    return { type: "games", games: marked, total };
  },
  saved: async ({ table }, { file }): Promise<Reply> => (
    { type: "saved", gcg: formatGcg(await table.openSaved(file)) }
  ),
  judge: ({ session }, { words }): Reply => (
    { type: "judge", ...lexiconFields(session.plan.lexicon), words: judgeWords(session, words) }
  ),
  anagram: ({ session }, { letters }): Reply => (
    { type: "anagram", ...lexiconFields(session.plan.lexicon), ...anagramsOf(session, letters) }
  ),
} satisfies Partial<Handlers<RequestType>>;
