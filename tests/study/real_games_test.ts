// Real games, opened as files and typed as score sheets.
import { readGames } from "../../lib/formats/read_games.ts";
import { testDesk } from "../support/desk.ts";
import { assert } from "../support/libraries.ts";
import { referenceLines, referencePath, referenceTest } from "../support/reference.ts";

async function* openedGames(board) {
  for (const listed of referenceLines("gcg", "index.jsonl")) {
    // Where both players have one nickname, the index gives both the last total.
    if (!listed.valid || listed.features.includes("same player twice")) continue;
    const base64 = Deno.readFileSync(referencePath("gcg", listed.file)).toBase64();
    const { study } = await board.ask("open", { files: [{ name: listed.file, base64 }] });
    const seat = await board.sitAt(study);
    await seat.go(10_000);
    yield { ...listed, seat };
  }
}

referenceTest("every real game ends on its recorded scores, and is saved with them", async () => {
  await using board = testDesk({ overrides: { defaultLexicon: "free" } });
  let count = 0;
  for await (const { file, events, finalScores, seat } of openedGames(board)) {
    const { step, lines: [main], names } = seat.view;
    assert.deepEqual([step.totals, main.rows.length], [finalScores, events], file);
    const [first, second] = finalScores;
    if (main.result?.includes(" wins, ")) {
      assert.ok(main.result.startsWith(`${names[first > second ? 0 : 1]} wins`), file);
    }
    const [saved] = await readGames((await seat.ask("gcg")).text);
    assert.deepEqual(saved.scores, finalScores, file);
    count++;
  }
  assert.ok(count > 150);
});

/** As a player types it: in lower case, but for a play with a blank. */
function typedLine({ kind, rack, move, label, score, player }, isStalemate: boolean) {
  const play = /[a-z]/.test(label) ? label : label.toLowerCase();
  return {
    play: `${rack.toLowerCase()} ${play}`,
    exchange: `${rack} ${move}`.toLowerCase(),
    pass: `${rack.toLowerCase()} pass`,
    withdrawn: "--",
    challenge: `+${score}`,
    time: `time ${player + 1} ${score}`,
    "end-penalty": isStalemate ? `${move} ${player + 1}` : undefined,
  }[kind];
}

referenceTest("real games that are typed from their sheets come to the same scores", async () => {
  await using board = testDesk();
  let count = 0;
  for await (const { file, finalScores, features, alphabet, seat } of openedGames(board)) {
    if (alphabet !== "english" || features.includes("end by transfer")) continue;
    const typed = await board.create();
    const isStalemate = features.includes("six scoreless turns");
    for (const row of seat.view.lines[0].rows) {
      const line = typedLine(row, isStalemate);
      // A lost challenge of the last play is no turn.
      if (!line || (row.kind === "pass" && !row.turn)) continue;
      await typed.enter(line).catch((error) => assert.fail(`${file}: ${line}: ${error}`));
    }
    assert.deepEqual(typed.view.step.totals, finalScores, file);
    count++;
  }
  assert.ok(count > 150);
});
