// What we write, as other programs read it.
import { Random } from "../../lib/base/random.ts";
import { formatGcg } from "../../lib/formats/gcg/write.ts";
import { positionOfRecord } from "../../lib/formats/position_record_reader.ts";
import { recordOfGamePosition } from "../../lib/formats/position_record_writer.ts";
import { positionsOfGame } from "../../lib/game/game_positions.ts";
import { rulesOf } from "../../lib/game/setting.ts";
import { isTurn } from "../../lib/game/transcript.ts";
import { TILE_SET_NAMES } from "../../lib/rules/tile_sets.ts";
import { toyEngine } from "../support/engines.ts";
import { gameOf, readGcg, selfplayed } from "../support/games.ts";
import { assert } from "../support/libraries.ts";
import { readAsMacondo, readAsQuackle, readCgpAsMacondo } from "../support/peer_readers.ts";
import { referenceLines, referencePath, referenceTest } from "../support/reference.ts";

const bare = (tiles) => tiles.map((tile) => tile.replace(/[[\]]/g, ""));

function spell({ tiles: { letters } }, tiles, zero) {
  return [...tiles].map((tile) =>
    tile === 0 ? zero : letters[tile] ?? letters[tile - 0x80].toLowerCase()
  );
}

/** Both peers see the game's own events, and so do we. */
async function checkWritten(game) {
  const gcg = formatGcg(game);
  const { header, events } = readAsMacondo(gcg);
  assert.equal(header["tile-distribution"] ?? "english", game.rules.tiles.name);
  assert.deepEqual(
    events.map(({ kind, seat, total }) => [kind, seat, total]),
    game.events.map((
      { action, player, total },
    ) => [action.kind.replace("end-", ""), player, total]),
  );
  for (const [index, { rack, action }] of game.events.entries()) {
    if (action.kind !== "play") continue;
    assert.deepEqual(bare(events[index].rack), spell(game.rules, rack, "?"));
    assert.deepEqual(bare(events[index].moved), spell(game.rules, action.tiles, "."));
  }
  const { turns, isOver } = readAsQuackle(gcg);
  assert.deepEqual(
    turns.map(({ kind }) => kind),
    game.events.map(({ action }) => action).filter(isTurn).map(({ kind }) => kind),
  );
  assert.equal(isOver, game.end !== "unfinished");
  const [again] = await readGcg(gcg);
  const content = (
    { rules, events, end },
  ) => [rules, end, events.map(({ rack, action, note }) => [rack, action, note])];
  assert.deepEqual(content(again), content(game));
  return { gcg, events, turns };
}

/** Short words of random tiles, so that every tile comes next to every other. */
function toyWords({ letters }, count) {
  const random = new Random(1);
  const tile = () => `[${letters[1 + random.below(letters.length - 1)]}]`;
  return Array.from(
    { length: count },
    () => Array.from({ length: 2 + random.below(3) }, tile).join(""),
  );
}

for (
  const [tiles, board] of [...TILE_SET_NAMES.map((name) => [name]), ["english", "super"], [
    "english_super",
    "super",
  ]]
) {
  Deno.test(`self-play with ${tiles} tiles on the ${board ?? "standard"} board reads the same in Macondo and Quackle`, async () => {
    const rules = rulesOf({ tiles, board });
    const engine = await toyEngine(toyWords(rules.tiles, 600), rules);
    for (const game of await selfplayed(4, { engine })) {
      await checkWritten(game);
      for (const found of positionsOfGame(game).filter(({ turn }) => turn % 5 === 0)) {
        const record = recordOfGamePosition(found, game.header);
        const { squares, racks, settings } = readCgpAsMacondo(record.cgp);
        assert.deepEqual(bare(squares), spell(rules, found.position.board.squares, "."));
        assert.deepEqual(bare(racks[0]), spell(rules, found.position.rack, "?"));
        assert.deepEqual([settings.ld, +settings.mcnz], [tiles, rules.scorelessLimit]);
        assert.deepEqual(positionOfRecord(record).position, found.position);
      }
    }
  });
}

Deno.test("a line whose rack is unknown gets tiles that stand in, which we read as unknown", async () => {
  const { events } = await checkWritten(
    await gameOf(
      "#tile-distribution polish",
      ">a: ALŻ 8G ŻAL +16 16",
      ">a:  (challenge) +5 21",
      ">b:  - +0 0",
      "#note a long think",
      ">a:  -7 +0 21",
      ">b: ĄĆEKOST -3 +0 0",
      ">a: K -4 +0 21",
      ">b:  - +0 0",
    ),
  );
  assert.equal(events[2].rack.join(""), "ĄĆEKOST");
  assert.match(events[2].note, /^\[Rack unknown; ĄĆEKOST stands in\].*a long think$/);
});

Deno.test("a note of several lines survives in every reader, and forges no event", async () => {
  const game = await gameOf(">a: ACT 8G CAT +10 10", "#note one", "#note two", "three");
  const { events, turns } = await checkWritten(game);
  assert.deepEqual([events[0].note, turns[0].note], Array(2).fill("one ↵ two ↵ three"));
  game.events[0].note = "or >b: S 8G ...S +6 6";
  assert.equal(readAsMacondo(formatGcg(game)).events.length, 1);
  game.events[0].note = Array(50).fill("é".repeat(3000)).join("\n");
  await checkWritten(game);
});

Deno.test("an #id of one word, and a second #description, are kept", async () => {
  const game = await gameOf(
    "#id abc",
    "#description one",
    "#description two",
    ">a: ACT 8G CAT +10 10",
  );
  const [{ header, warnings }] = await readGcg((await checkWritten(game)).gcg);
  assert.deepEqual([header.sourceId, header.description, warnings], ["abc", "one\ntwo", []]);
});

Deno.test("no control or direction character is written", async () => {
  const game = await gameOf(">a: ACT 8G CAT +10 10");
  const text = "x\x1b\0\x9b\u202e\u2066\u200f\t\u2028y";
  game.events[0].note = text;
  const texts = { title: text, description: text, sourceId: text, lexicon: text };
  const players = [{ name: text, nick: text }, { name: text }];
  const gcg = formatGcg({ ...game, header: { ...texts, players, pragmas: [`#${text}`] } });
  assert.match(gcg, /^[ -~\n↵]*$/);
});

referenceTest("real games, written again, read the same in Macondo and Quackle", async () => {
  let checked = 0;
  for (const { file, valid } of referenceLines("gcg", "index.jsonl")) {
    if (!valid) continue;
    const [game] = await readGcg(Deno.readFileSync(referencePath("gcg", file)));
    // Totals leave a handicap out.
    if (game.header.startingScores) continue;
    // Macondo refuses a pragma that it does not know, in the original as in our copy.
    delete game.header.pragmas;
    await checkWritten(game).catch((error) => assert.fail(`${file}: ${error.message}`));
    checked++;
  }
  assert.ok(checked > 100, `${checked}`);
});
