import { formatGcg } from "../../lib/formats/gcg/write.ts";
import { positionsOfGame } from "../../lib/game/game_positions.ts";
import { selfplayed } from "../support/games.ts";
import { assert } from "../support/libraries.ts";
import { eventually, scratchFolder, startServer, tilepipe } from "../support/run.ts";
import { connect } from "../support/socket.ts";

Deno.test("a script plays a whole game, sees no hidden tile, and survives bad messages and a crash", async () => {
  await using folder = await scratchFolder();
  const path = `${folder.path}/game.gcg`;
  const [seen, env] = [[], { XDG_DATA_HOME: folder.path }];
  let before;
  {
    await using server = await startServer(["--seed", "4", "--save", path, "--player", "random"], {
      env,
    });
    using seat = await connect(server.url);
    const start = await seat.ready();
    for (
      const [message, cause] of [
        ["{", /Bad JSON/],
        ["null", /"type"/],
        [Uint8Array.of(1), /JSON text/],
        [`"${"x".repeat(300_000)}"`, /at most/],
        ["[".repeat(1000), /nests/],
        [{ type: "pas" }, /did you mean "pass"/],
        [{ type: "constructor" }, /Unknown message/],
        [{ type: "play", move: "1A QQ" }, /./],
        [{ type: "play", placements: [{ square: -1, letter: "A" }] }, /square"/],
        [{ type: "exchange", tiles: 5 }, /"tiles"/],
        [{ type: "challenge" }, /void/],
        [{ type: "pass", version: start.version + 1 }, /has changed/],
        [{ type: "new", choice: { opponent: "exec:true" } }, /Unknown opponent/],
        [{ type: "new", choice: { lexicon: path } }, /Unknown lexicon/],
        [{ type: "new", choice: { minutes: -1 } }, /minutes/],
        [{ type: "resume", file: `${folder.path}/other.gcg` }, /not among the saved/],
        [{ type: "saved", file: path }, /still being played/],
        [{ type: "pause", paused: true }, /no clock/],
        [{ type: "open", gcg: "#player1 a\n#player2 b\n>c: - +0 0" }, /Line 3/],
      ]
    ) assert.match((await seat.ask(message)).message, cause);
    using other = await connect(server.url, `?seat=${1 - start.seat}`);
    assert.deepEqual(other.state().rack, []);
    assert.match((await other.ask({ type: "pass" })).message, /not your turn/);
    assert.deepEqual(seat.state(), start);
    for (let turn = 0; turn < 4; turn++) {
      await seat.ask({ type: "play", move: (await seat.ask({ type: "hint" })).moves[0].move });
      before = await seat.ready();
    }
    await eventually(() =>
      Deno.readTextFileSync(path).match(/^>/gm).length === before.turns.length
    );
    seen.push(...seat.received, ...other.received);
  }
  await using server = await startServer(["--resume", path], { env });
  using seat = await connect(server.url);
  assert.deepEqual([seat.state().cgp, seat.state().turns], [before.cgp, before.turns]);
  for (let turn = 0; turn < 60 && !(await seat.ready()).gcg; turn++) {
    await seat.ask({
      type: "play",
      move: (await seat.ask({ type: "moves", top: 1 })).moves[0].move,
    });
  }
  await eventually(() => Deno.readTextFileSync(path) === seat.state().gcg);
  const { records: [game], stderr } = await tilepipe(["games", "--strict", path]);
  assert.deepEqual([stderr, game.scores], ["", seat.state().players.map(({ score }) => score)]);
  const hidden = game.turns.filter(({ player, rack }) =>
    player !== before.seat && rack.length === 7
  );
  const sent = JSON.stringify([...seen, ...seat.received].filter(({ gcg }) => !gcg)).replaceAll(
    '","',
    "",
  );
  assert.ok(
    hidden.length > 5 &&
      hidden.every(({ rack }) => !sent.includes(`"${rack}"`) && !sent.includes(`/${rack}`)),
  );
});

Deno.test("the server answers while a bot is still thinking, and a busy port is an error", async () => {
  await using folder = await scratchFolder();
  await using server = await startServer(["--first", "2", "--player", "exec:sleep 20"], {
    env: { XDG_DATA_HOME: folder.path },
  });
  using seat = await connect(server.url);
  assert.match((await seat.ask({ type: "pass" })).message, /not your turn/);
  assert.match(await (await fetch(server.url)).text(), /<title>/);
  assert.ok(seat.state().thinking);
  const second = await tilepipe(["serve", "--no-open", "--port", new URL(server.url).port], {
    env: { XDG_DATA_HOME: folder.path },
  });
  assert.deepEqual([second.code, /is in use/.test(second.stderr)], [1, true]);
});

Deno.test("analysis streams, solves an endgame, and ends when its client cancels or leaves", async () => {
  await using folder = await scratchFolder();
  await using server = await startServer(["--first", "1", "--threads", "1"], {
    env: { XDG_DATA_HOME: folder.path },
  });
  const [game] = await selfplayed(1);
  const [gcg, lastTurn] = [formatGcg(game), positionsOfGame(game).length];
  const endless = { type: "analyse", gcg, turn: 3, time: 600 };
  using seat = await connect(server.url);
  {
    using leaver = await connect(server.url);
    for (let id = 0; id < 7; id++) leaver.send({ type: "review", gcg, id });
    leaver.send(endless);
    await eventually(() => leaver.received.some(({ type }) => type === "analysis"));
    assert.match((await seat.ask(endless)).message, /Too many/);
    assert.equal((await seat.ask({ type: "hint" })).moves.length, 1);
  }
  const solved = await eventually(async () => {
    const reply = await seat.ask({ type: "sim", gcg, turn: lastTurn });
    return reply.moves && reply;
  });
  assert.deepEqual([solved.analysis.method, solved.analysis.exact], ["endgame", true]);
  assert.ok([0, 0.5, 1].includes(solved.moves[0].sim.win));

  const early = await seat.ask({ ...endless, id: "long" });
  assert.deepEqual([early.id, early.done, early.moves.filter(({ played }) => played).length], [
    "long",
    false,
    1,
  ]);
  seat.send({ type: "cancel", request: "long" });
  await eventually(() => seat.received.some(({ id, done }) => id === "long" && done));
});
