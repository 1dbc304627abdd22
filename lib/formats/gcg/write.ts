// GCG in the form that Quackle, Macondo and MAGPIE all read.
import { settingOf } from "../../game/setting.ts";
import { type GameHeader, isTurn, type Transcript } from "../../game/transcript.ts";
import { otherSeat } from "../../rules/ending.ts";
import { formatRack } from "../../rules/rack.ts";
import { formatAction } from "../action.ts";
import { describeHandicap, describeRack, isKnownPragma, TEXT_PRAGMAS } from "./header.ts";

/** Users' text, with nothing in it that any reader could take for the end of a line. */
function oneLine(text: string): string {
  return text.replace(/[^\P{Cc}\t]|[\u2028\u2029]/gu, " ").trim();
}

function nicknames({ players }: GameHeader): string[] {
  const [first, second] = players.map(({ name, nick = name }, seat) =>
    oneLine(nick).replace(/[\s:#>]+/g, "_").slice(0, 100) || `player${seat + 1}`
  );
  return first === second ? [`${first}1`, `${second}2`] : [first, second];
}

function headerLines(
  { header, rules }: Transcript,
  nicks: readonly string[],
  secondRack: string,
): string[] {
  const { description = "", startingScores, pragmas = [] } = header;
  const setting = settingOf(rules, header.lexicon);
  const texts = {
    ...header,
    ...setting,
    description: [description, secondRack, startingScores && describeHandicap(startingScores)]
      .filter(Boolean).join(" "),
    board: setting.board === "standard21" ? "SuperCrosswordGame" : setting.board,
  };
  return [
    "#character-encoding UTF-8",
    ...TEXT_PRAGMAS.map(([pragma, field]) => [pragma, oneLine(texts[field] ?? "")])
      .filter(([, text]) => text !== "").map(([pragma, text]) => `#${pragma} ${text}`),
    ...header.players.map(({ name }, seat) =>
      `#player${seat + 1} ${nicks[seat]} ${oneLine(name) || nicks[seat]}`
    ),
    ...pragmas.map(oneLine).filter((line) => line[0] === "#" && !isKnownPragma(line)),
  ];
}

export function formatGcg(transcript: Transcript): string {
  const { header, rules: { tiles }, events, end, racks } = transcript;
  const nicks = nicknames(header);
  const mover = otherSeat(events.findLast(({ action }) => isTurn(action))?.player ?? 1);
  const [ownRack, waitingRack] = [mover, otherSeat(mover)].map((seat) =>
    end === "unfinished" ? formatRack(tiles, racks[seat]) : ""
  );
  const lines = headerLines(
    transcript,
    nicks,
    waitingRack && describeRack(otherSeat(mover), waitingRack),
  );
  for (const { player, rack, action, score, total, note } of events) {
    const sign = score < 0 || (score === 0 && /withdrawn|penalty|time/.test(action.kind))
      ? "-"
      : "+";
    const written = total - (header.startingScores?.[player] ?? 0);
    lines.push(
      `>${nicks[player]}: ${formatRack(tiles, rack)} ${formatAction(tiles, action)} ` +
        `${sign}${Math.abs(score)} ${written}`,
    );
    const notes = note?.split(/\r\n?|\n/).map(oneLine) ?? [];
    for (const text of notes) if (text !== "") lines.push(`#note ${text}`);
  }
  if (ownRack !== "") lines.push(`#rack${mover + 1} ${ownRack}`);
  return `${lines.join("\n")}\n`;
}
