import { sum } from "../../lib/base/numbers.ts";
import { readGcg } from "../../lib/formats/gcg/parse.ts";
import { scratchFolder } from "../../lib/host/files.ts";
import { findProgram } from "../../lib/host/programs.ts";
import { EMPTY } from "../support/engines.ts";
import { PLAYERS } from "../support/games.ts";
import { assert } from "../support/libraries.ts";
import { shell } from "../support/run.ts";
const QUICK = ["--iterations", "30"];

Deno.test("a rack alone is the opening, and moves build on it", async () => {
  const { records: [opening, later], stderr } = await shell(
    `tilepipe analyze --rack aeinrst --top 3 ${QUICK.join(" ")} </dev/null
    tilepipe analyse --after '8g cat' --after=-3 --after '9g qz' --rack dgos --move 'j5 dogs' --top 1 ${
      QUICK.join(" ")
    } </dev/null`,
  );
  assert.deepEqual([opening.cgp, opening.analysis.method, opening.analysis.exact], [
    `${EMPTY} AEINRST/ 0/0 0 lex free;`,
    "sim",
    false,
  ]);
  assert.ok(
    opening.moves.length === 3 &&
      opening.moves.every(({ win, spread, score }) => win > 0.6 && spread > 0 && score > 60),
  );
  assert.deepEqual(later.history, ["8G CAT", "-3", "9G QZ"]);
  assert.ok(later.moves.some(({ move }) => move === "J5 DOGS"));
  assert.match(later.analysis.summary, /^Estimate.*the rack is partial.*the free word list/);
  assert.match(
    stderr,
    /^tilepipe analyse: --after: Left on the board, though not in free: QZ, CQ, AZ\n$/,
  );
});

Deno.test("the move played is ranked and marked, a phony too, and review agrees", async () => {
  const stdin =
    `#lexicon free\n${PLAYERS}>a: ACINOTV 8G VONAT +16 16\n>b: DEGILRU 9K GURD +9 9\n>b: DEGILRU -- -9 0\n` +
    ">a: CEEIIRS -3 +0 16\n>b: EEEEEEE -E +0 0\n#note mine\n";
  await using folder = await scratchFolder();
  const { records: [first, second, third, { review }] } = await shell(
    `cat > g.gcg; tilepipe positions g.gcg | head -3 | tilepipe analyse --iterations 300 --top 2
    tilepipe review g.gcg --iterations 300
    tilepipe review g.gcg --iterations 9 --format gcg | tilepipe review --iterations 9 --format gcg > noted.gcg`,
    { stdin, cwd: folder.path },
  );
  const [stood, withdrawn] = [first, second].map(({ moves }) => moves.find(({ played }) => played));
  assert.deepEqual([stood.move, stood.phonies, stood.score], ["8G VONAT", ["VONAT"], 16]);
  assert.deepEqual([withdrawn.move, withdrawn.withdrawn, withdrawn.score, withdrawn], [
    "9K GURD",
    true,
    0,
    second.moves.at(-1),
  ]);
  assert.match(
    third.analysis.summary,
    /the move played, -3, is not ranked: the tiles exchanged are unknown/,
  );
  for (const [turn, played] of [stood, withdrawn].entries()) {
    const { candidates, played: { win } } = review.turns[turn];
    assert.ok(candidates.length >= 6 && candidates.filter(({ played }) => played).length === 1);
    assert.ok(Math.abs(win - played.win) < 0.03, `${win} ${played.win}`);
  }
  assert.deepEqual([review.turns[1].mistake, review.turns[3].skipped], [
    "large",
    "The rack looks like a placeholder",
  ]);
  const [{ events }] = await readGcg(Deno.readTextFileSync(`${folder.path}/noted.gcg`));
  assert.match(
    events[0].note,
    /^\[tilepipe\] Lexicon free, named by the record.\n\[tilepipe\] Not in the lexicon: VONAT[^\n]*$/,
  );
  assert.equal(events.at(-1).note, "mine");
});

Deno.test("one person's record follows them from seat to seat, through review and stats", async () => {
  await using folder = await scratchFolder();
  const { records: [summary, stats] } = await shell(
    `tilepipe selfplay --games 2 --seed 2 --player greedy --player hasty --log-dir games >/dev/null
    tilepipe review games --player GREEDY --iterations 8 --time 0.05 > reviewed.jsonl
    tail -1 reviewed.jsonl; tilepipe stats reviewed.jsonl --player greedy`,
    { cwd: folder.path },
  );
  const games = Deno.readTextFileSync(`${folder.path}/reviewed.jsonl`).trim().split("\n").slice(
    0,
    2,
  ).map((line) => JSON.parse(line));
  const own = games.flatMap(({ review, players }) =>
    review.turns.filter(({ player }) => players[player].name === "greedy")
  );
  const { player, players: [sums, other] } = summary;
  assert.deepEqual([other, player.name, player.games, player.wins, sums.turns], [
    undefined,
    "greedy",
    2,
    stats.wins,
    own.length,
  ]);
  assert.equal(sum(player.phases.map(({ turns }) => turns)), own.length);
  assert.equal(player.worstTurns[0].winLoss, Math.max(...own.map(({ winLoss }) => winLoss)));
  assert.deepEqual([stats.review.phases, stats.review.worstTurns], [
    player.phases,
    player.worstTurns,
  ]);
});

const SCRIPT = findProgram("script");

Deno.test({
  name: `with no input on a terminal, a command shows its usage${
    SCRIPT ? "" : " (skipped: no script)"
  }`,
  ignore: !SCRIPT,
  async fn() {
    for (const command of ["analyse", "review", "lexicon check"]) {
      const { stdout, code } = await shell(
        `SHELL=bash script -qec 'tilepipe ${command}' /dev/null`,
      );
      assert.deepEqual([code, stdout.startsWith(`Usage: tilepipe ${command} `)], [2, true], stdout);
    }
  },
});

Deno.test("a named phony is ranked and marked, and one rollout does not swing the spread", async () => {
  const { stdout } = await shell(
    "tilepipe analyse --rack aeinrst --move '8h tn' --move 'xchg ae' --iterations 1 --top 2",
  );
  const { moves, analysis } = JSON.parse(stdout);
  assert.deepEqual(moves.flatMap(({ phonies }) => phonies ?? []), ["TN"]);
  assert.ok(moves.some(({ move }) => move === "-AE"));
  assert.ok(moves.slice(0, 2).every(({ spread }) => spread > 30 && spread < 70), analysis.summary);
});

Deno.test("a mistake is uncertain on a few rollouts, and sure on many", async () => {
  await using folder = await scratchFolder();
  const { stdout } = await shell(
    `printf '#lexicon free\\n#player1 a A\\n#player2 b B\\n>a: ACEHMRT 8H MARCH +30 30\\n' > g.gcg.txt
    tilepipe review . --iterations 2; tilepipe review . --iterations 300`,
    { cwd: folder.path },
  );
  const turns = stdout.trim().split("\n").map((line) => JSON.parse(line).review.turns[0]);
  assert.deepEqual(turns.map(({ mistake, uncertain }) => [mistake, uncertain]), [
    ["large", true],
    ["large", undefined],
  ]);
});
