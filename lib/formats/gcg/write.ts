// GCG in the form that Quackle, Macondo and MAGPIE all read.
import { settingOf, spelledOut } from "../../game/setting.ts";
import { type GameEvent, type GameHeader, isTurn, type Transcript } from "../../game/transcript.ts";
import { otherSeat } from "../../rules/ending.ts";
import { formatRack, type Rack, rackOf } from "../../rules/rack.ts";
import { formatTiles, type Tile, type TileSet } from "../../rules/tiles.ts";
import { formatAction } from "../action.ts";
import {
  describeHandicap,
  describeRack,
  isKnownPragma,
  NO_AUTHORITY,
  TEXT_PRAGMAS,
} from "./header.ts";
import { formatNote, lineText, textLines } from "./notes.ts";
import { standInTiles } from "./stand_ins.ts";

function nicknames({ players }: GameHeader): string[] {
  const [first, second] = players.map(({ name, nick = name }, seat) =>
    lineText(nick).replace(/[\s:#>]+/g, "_").slice(0, 100) || `player${seat + 1}`
  );
  return first === second ? [`${first}1`, `${second}2`] : [first, second];
}

function headerLines(
  { header, rules }: Transcript,
  nicks: readonly string[],
  secondRack: string,
): string[] {
  const { description = "", startingScores, pragmas = [] } = header;
  const sourceId = lineText(header.sourceId ?? "");
  const texts = {
    ...header,
    ...spelledOut(settingOf(rules, header.lexicon)),
    sourceId: /^\S+$/.test(sourceId) ? NO_AUTHORITY + sourceId : sourceId,
    description: [description, secondRack, startingScores && describeHandicap(startingScores)]
      .filter(Boolean).join(" "),
  };
  return [
    "#character-encoding UTF-8",
    ...TEXT_PRAGMAS.flatMap(([pragma, field]) =>
      (field === "description" ? textLines(texts[field]) : [texts[field] ?? ""])
        .map(lineText).filter((text) => text !== "").map((text) => `#${pragma} ${text}`)
    ),
    ...header.players.map(({ name }, seat) =>
      `#player${seat + 1} ${nicks[seat]} ${lineText(name) || nicks[seat]}`
    ),
    ...pragmas.map(lineText).filter((line) => line[0] === "#" && !isKnownPragma(line)),
  ];
}

function rackField(set: TileSet, { rack, action }: GameEvent, standIns?: Rack): string {
  if (action.kind === "end-bonus") return "";
  // Macondo wants the same tiles twice.
  if (action.kind === "end-penalty" && action.tiles.length > 0) {
    return formatRack(set, action.tiles);
  }
  const tiles = standIns ? rackOf([...rack, ...standIns]) : rack;
  if (action.kind !== "exchange" || action.tiles.length > 0) return formatRack(set, tiles);
  // For an exchange of N unknown tiles Macondo takes the rack's first N bytes.
  const isWide = (tile: Tile): number => /^[ -~]$/.test(set.letters[tile]) ? 0 : 1;
  return formatTiles(set, tiles.toSorted((a, b) => isWide(a) - isWide(b)));
}

/** The text of a .gcg file, which other programs read too. */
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
  const standIns = standInTiles(transcript);
  for (const event of events) {
    const { player, action, score, total, note } = event;
    const added = standIns.get(event);
    const sign = score < 0 || (score === 0 && /withdrawn|penalty|time/.test(action.kind))
      ? "-"
      : "+";
    const written = total - (header.startingScores?.[player] ?? 0);
    lines.push(
      `>${nicks[player]}: ${rackField(tiles, event, added)} ${formatAction(tiles, action)} ` +
        `${sign}${Math.abs(score)} ${written}`,
    );
    if (note || added) lines.push(...formatNote(note ?? "", formatRack(tiles, added ?? [])));
  }
  if (ownRack !== "") lines.push(`#rack${mover + 1} ${ownRack}`);
  return `${lines.join("\n")}\n`;
}
