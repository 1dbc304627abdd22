// With TILEPIPE_THOROUGH set, these run as many seeds as docs/genesis.md reports.
import { transcriptOfRecord } from "../../lib/formats/game_record_reader.ts";
import { positionsOfGame } from "../../lib/game/game_positions.ts";
import { findProgram } from "../../lib/host/programs.ts";
import { addLeaves } from "../../lib/movegen/custom_engine.ts";
import { generatorOf } from "../../lib/movegen/generator.ts";
import { leaveValue } from "../../lib/movegen/leave_table.ts";
import { rateMove } from "../../lib/movegen/rate_move.ts";
import { buildRom } from "../../lib/rom/build.ts";
import { romGames } from "../../lib/rom/game_log.ts";
import { packLeaves } from "../../lib/rom/leaves.ts";
import { romLog } from "../../lib/rom/machines.ts";
import { MAX_ROM_BYTES, notesOf, packOf } from "../../lib/rom/pack.ts";
import { CYCLES_A_FRAME, romProfile } from "../../lib/rom/profile.ts";
import { SOURCES } from "../../lib/rom/toolchain.ts";
import { leaveAfter, sameMove } from "../../lib/rules/move.ts";
import { engineNamed } from "../support/engines.ts";
import { assert } from "../support/libraries.ts";
import { REFERENCE } from "../support/reference.ts";
import { scratchFolder, tilepipe } from "../support/run.ts";

const [EMULATED, NATIVE] = Deno.env.get("TILEPIPE_THOROUGH") ? [25, 1000] : [1, 100];

function romTest(name: string, needs: string[], fn) {
  const lacking = [["m68k-elf-gcc", "m68k-linux-gnu-gcc"], ...needs.map((need) => [need])]
    .find((names) => names[0] === "TILEPIPE_REFERENCE" ? !REFERENCE : !findProgram(...names));
  Deno.test({
    name: name + (lacking ? ` (skipped: no ${lacking.at(-1)})` : ""),
    ignore: !!lacking,
    fn,
  });
}

const gamesOf = ({ bytes }, machine: string, games: number, more = {}) =>
  Array.fromAsync(
    romGames(romLog(bytes, { machine, firstSeed: 1, games, ...more }), notesOf(bytes)),
  );
const movesOf = (games) =>
  games.map(({ turns }) => turns.map(({ rack, move, total }) => `${rack} ${move} ${total}`));
const total = (games, figure: string) => games.reduce((sum, { rom }) => sum + rom[figure], 0);

/** Each move is among the TypeScript engine's legal ones, and none of those is better in eighths. */
function checkBest(engine, leaves, record) {
  assert.deepEqual([record.warnings, record.end === "unfinished"], [undefined, false]);
  for (const { position, event } of positionsOfGame(transcriptOfRecord(record))) {
    const moves = generatorOf(engine).all(position, leaves);
    const eighthsOf = ({ move, score, equity }) => {
      if (position.board.tileCount > 0 || move.kind !== "play") return 8 * equity;
      const plain = score + leaveValue(leaves, leaveAfter(position.rack, move));
      return 8 * plain - 3 * Math.round((plain - equity) / 0.35);
    };
    assert.ok(moves.some(({ move }) => sameMove(move, event.action)), record.id);
    assert.equal(
      eighthsOf(rateMove({ ...engine, leaves }, position, event.action)),
      moves.reduce((most, rated) => Math.max(most, eighthsOf(rated)), -Infinity),
      record.id,
    );
  }
}

for (const lexicon of [undefined, "NWL23", "CSW24"]) {
  const needs = ["cc", "blastem", ...lexicon ? ["TILEPIPE_REFERENCE"] : []];
  romTest(
    `${lexicon ?? "the default lexicon"} fits a cartridge, whose builds all play the best moves`,
    needs,
    async () => {
      const engine = await engineNamed(lexicon);
      const [shadow, plain] = [await buildRom(engine, true), await buildRom(engine, false)];
      const words = new DataView(shadow.bytes.buffer);
      let checksum = 0;
      for (let at = 0x200; at < shadow.bytes.length; at += 2) checksum += words.getUint16(at);
      assert.deepEqual([words.getUint16(0x18e), words.getUint32(0x1a4) + 1], [
        checksum % 65536,
        shadow.bytes.length,
      ]);
      assert.ok(shadow.bytes.length <= MAX_ROM_BYTES);
      assert.equal(
        Object.values(shadow.sizes).reduce((sum, size) => sum + size),
        shadow.bytes.length,
      );

      const native = await gamesOf(shadow, "native", NATIVE);
      assert.deepEqual(movesOf(await gamesOf(plain, "native", NATIVE)), movesOf(native));
      const leaves = addLeaves(engine, shadow.leaves);
      for (const game of native) checkBest(engine, leaves, game);
      assert.ok(total(native, "walked") < 0.6 * total(native, "anchors"));
      if (!lexicon) return;

      const [fast, slow] = await Promise.all(
        [shadow, plain].map((rom) => gamesOf(rom, "blastem", EMULATED)),
      );
      for (const games of [fast, slow]) {
        assert.deepEqual(movesOf(games), movesOf(native.slice(0, EMULATED)));
      }
      assert.ok(
        fast.every(({ rom }) =>
          rom.stackBytes > 0 && rom.stackBytes < 4096 && rom.staticBytes < 56 * 1024
        ),
      );
      const perMove = (games) =>
        total(games, "frames") /
        games.flatMap(({ turns }) => turns.filter(({ frames }) => frames)).length;
      console.log(
        `${lexicon}: ${perMove(fast).toFixed(1)} frames a move, ${
          perMove(slow).toFixed(1)
        } without shadow`,
      );
    },
  );
}

romTest("a profile gives cycles by function and by line, of all moves or the slow ones", [
  "blastem",
], async () => {
  const { bytes } = await buildRom(await engineNamed(), true);
  const run = { machine: "blastem", firstSeed: 1, games: 1 };
  const { functions, lines, moves, samples, cyclesPerMove } = await romProfile(bytes, run);
  const samplesOf = (shares) => shares.reduce((sum, { samples }) => sum + samples, 0);
  assert.deepEqual([samplesOf(functions), samplesOf(lines)], [samples, samples]);
  // Much of this function's time goes on one line, so the two tables can be held to each other.
  const source = Deno.readTextFileSync(`${SOURCES}console/hardware.c`).split("\n");
  const write = source.findIndex((line) => line.includes("VIDEO_DATA = *rows++")) + 1;
  const ofLine = lines.find(({ name }) => name === `console/hardware.c:${write}`).samples;
  const ofFunction = functions.find(({ name }) => name === "paint_column").samples;
  assert.ok(ofLine > 0.3 * ofFunction && ofLine <= ofFunction);
  const slow = await romProfile(bytes, run, Math.ceil(cyclesPerMove / CYCLES_A_FRAME));
  assert.ok(slow.moves > 0 && slow.moves < moves && slow.cyclesPerMove > cyclesPerMove);
});

romTest("a second emulator plays the same game, and takes a person's moves from the pad", [
  "cc",
  "mame",
], async () => {
  await using folder = await scratchFolder();
  const rom = await buildRom(await engineNamed(), true);
  assert.deepEqual(
    movesOf(await gamesOf(rom, "mame", 1)),
    movesOf(await gamesOf(rom, "native", 1)),
  );
  // Seed 2 deals ?CEIIRZ to the person. A lone tile is refused; then comes a blank for A, and C, E.
  const pad = [
    "start a right left a start a a a start a",
    "start right right a a right a start",
    "start right a start a",
    "start right right right a",
  ].join(" ").split(" ");
  const screenshot = `${folder.path}/shot.png`;
  const [{ turns, warnings }] = await gamesOf(rom, "mame", 1, { firstSeed: 2, pad, screenshot });
  const own = turns.filter(({ player }) => player === 0);
  assert.deepEqual([own.map(({ kind }) => kind), own[0].move, warnings], [
    ["play", "exchange", "play", "pass"],
    "8H aCE",
    undefined,
  ]);
  assert.ok(Deno.statSync(screenshot).size > 1000);
});

Deno.test("a lexicon that cannot fit is refused with the figures", async () => {
  const engine = await engineNamed();
  const leaves = packLeaves(engine);
  const notes = { lexicon: "free", shadow: true, symbols: [] };
  const swollen = { ...leaves, tables: [...leaves.tables.slice(1), new Uint16Array(500_000)] };
  assert.throws(
    () => packOf(engine, swollen, notes),
    /free needs 4\d{6} bytes \(code \d+, graph \d+, leaves \d+.*maps 4194304/,
  );
});

Deno.test("without a cross-compiler, rom says what to install", async () => {
  const { code, stderr } = await tilepipe(["rom", "--out", "never.bin"], { env: { PATH: "" } });
  assert.deepEqual([code, /apt install gcc-m68k-linux-gnu/.test(stderr)], [1, true]);
});
