import { printable } from "../base/errors.ts";
import { concessionOf, tellConceded } from "../formats/concession.ts";
import type { GameRecord } from "../formats/game_record.ts";
import { Replay } from "../game/replay.ts";
import { isTurn, type Transcript } from "../game/transcript.ts";
import { drawBoard } from "./board.ts";
import { signed, styled } from "./style.ts";
import { drawTable } from "./table.ts";

const ENDINGS = { out: "", stalemate: "  (scoreless turns)", unfinished: "  (unfinished)" };

/** One line. */
export function drawResult(game: GameRecord): string {
  const { id, players, scores, end = "out" } = game;
  const conceded = concessionOf(game);
  const sides = players.map(({ name }, seat) => `${name} ${scores[seat]}`);
  return printable(
    `${id}  ${sides.join(", ")}${conceded ? `  (${tellConceded(game, conceded)})` : ENDINGS[end]}`,
  );
}

/** The score sheet and the final board. */
export function drawGame(record: GameRecord, { rules, events }: Transcript): string[] {
  const replay = new Replay(rules);
  for (const event of events) replay.apply(event);
  let number = 0;
  const rows = record.turns.map((turn) => [
    isTurn(turn) ? `${++number}` : "",
    record.players[turn.player].name,
    turn.rack ?? "",
    { pass: "pass", withdrawn: "withdrawn" }[turn.kind as string] ?? turn.move,
    signed(turn.score ?? 0),
    `${turn.total ?? ""}`,
    turn.computedScore === undefined ? "" : `worth ${turn.computedScore}`,
  ]);
  return [
    styled("bold", drawResult(record)),
    ...record.title === undefined ? [] : [printable(record.title)],
    "",
    ...drawTable(["#", "Player", "Rack", "Move", "Score", "Total", ""], rows),
    "",
    ...drawBoard(rules.tiles, replay.board),
    "",
  ];
}
