// What Macondo's and Quackle's readers demand of a GCG or a CGP, restated. Each throws where that
// program would refuse or misread. They share no parsing with tilepipe, only the tiles' counts.
import { tileSetNamed } from "../../lib/rules/tile_sets.ts";
import { assert } from "./libraries.ts";

const MACONDO_SETS =
  "english english_super french german spanish catalan polish norwegian dutch slovene";
const MACONDO_BOARDS = { CrosswordGame: 15, SuperCrosswordGame: 21 };

/** Macondo's names of the tiles, with their counts. Only the Spanish ones include brackets. */
function macondoTiles(name: string) {
  assert.ok(MACONDO_SETS.split(" ").includes(name), `No letter distribution ${name}`);
  const { letters, counts } = tileSetNamed(name);
  const named = (letter) => name === "spanish" && letter.length > 1 ? `[${letter}]` : letter;
  return new Map(letters.map((letter, tile) => [named(letter), counts[tile]]));
}

/** The longest name wins, and lower case is a blank. */
function macondoSplit(tiles, text: string): string[] {
  const split = [];
  for (let rest = text; rest !== ""; rest = rest.slice(split.at(-1).length)) {
    const tile = [4, 3, 2, 1].map((length) => rest.slice(0, length))
      .find((start) => tiles.has(start.toUpperCase()) || start === ".");
    assert.ok(tile, `Cannot convert ${text}`);
    split.push(tile);
  }
  return split;
}

const onRack = (tile: string) => tile === tile.toUpperCase() ? tile : "?";

function take(from: string[], tiles: string[], line: string) {
  const rest = [...from];
  for (const tile of tiles) {
    assert.ok(rest.includes(tile), `No ${tile} to be had: ${line}`);
    rest.splice(rest.indexOf(tile), 1);
  }
  return rest;
}

/** An event is found anywhere in a line, and a play is looked for before a note is. */
const event = (fields: string) => new RegExp(`>(?<nick>\\S+):${fields.replaceAll(" ", "\\s+")}`);
const MACONDO_LINES = Object.entries({
  player: /^#player[12]\s+(?<nick>\S+)\s+./,
  text: /^#(?<name>title|description)\s*(?<value>.*)/,
  id: /^#id\s+\S+\s+\S/,
  rack: /^#rack[12]\s+(?<rack>\S+)/,
  play: event(" (?<rack>\\S+) \\w+ (?<tiles>\\S+) \\+\\d+ (?<total>\\d+)"),
  note: /^#note\s+(?<value>.*)/,
  setting: /^#(?<name>lexicon|game-type|board-layout|tile-distribution)\s+(?<value>.+)/,
  withdrawn: event(" (?<rack>\\S+) -- -\\d+ (?<total>\\d+)"),
  pass: event(" (?<rack>\\S+) - \\+0 (?<total>\\d+)"),
  challenge: event(" (?<rack>\\S*) \\(challenge\\) \\+\\d+ (?<total>\\d+)"),
  exchange: event(" (?<rack>\\S+) -(?<tiles>\\S+) \\+0 (?<total>\\d+)"),
  bonus: event(" \\((?<rack>\\S+)\\) \\+\\d+ (?<total>-?\\d+)"),
  time: event("( (?<rack>\\S*))? \\(time\\) -\\d+ (?<total>-?\\d+)"),
  penalty: event(" (?<rack>\\S+) \\(\\k<rack>\\) -\\d+ (?<total>-?\\d+)"),
});

export function readAsMacondo(gcg: string) {
  const [first, ...lines] = gcg.trimEnd().split("\n");
  assert.equal(first, "#character-encoding UTF-8");
  const [header, nicks, events] = [{}, [], []];
  let [tiles, unplayed, beforePlay] = [];
  for (const line of lines) {
    assert.ok(new TextEncoder().encode(line).length < 2 ** 16);
    const [kind, pattern] = MACONDO_LINES.find(([, pattern]) => pattern.test(line)) ?? [];
    assert.ok(kind, `No match for: ${line}`);
    const found = pattern.exec(line).groups ?? {};
    if (kind === "note") events.at(-1).note += found.value;
    else if (kind === "player") nicks.push(found.nick);
    else if (found.name) header[found.name] = found.value;
    if (found.total === undefined) continue;
    // It would guess the tiles from the lexicon's name, by a list of its own; we need not rely on that.
    header["tile-distribution"] ??= header["board-layout"] ? "english_super" : "english";
    assert.ok((header["board-layout"] ?? "CrosswordGame") in MACONDO_BOARDS, line);
    tiles ??= macondoTiles(header["tile-distribution"]);
    unplayed ??= [...tiles].flatMap(([tile, count]) => Array(count).fill(tile));
    assert.ok(nicks[0] !== nicks[1] && nicks.includes(found.nick), line);
    const rack = macondoSplit(tiles, found.rack ?? "");
    let written = found.tiles ?? "";
    if (/^\d+$/.test(written)) {
      const bytes = new TextEncoder().encode(found.rack);
      assert.ok(+written <= bytes.length, line);
      written = new TextDecoder().decode(bytes.subarray(0, +written));
    }
    const moved = macondoSplit(tiles, written);
    const used = moved.filter((tile) => tile !== ".").map(onRack);
    if (["play", "pass", "exchange"].includes(kind)) take(unplayed, rack, line);
    take(rack, used, line);
    if (kind === "play") [beforePlay, unplayed] = [unplayed, take(unplayed, used, line)];
    if (kind === "withdrawn") unplayed = beforePlay;
    events.push({
      kind,
      seat: nicks.indexOf(found.nick),
      rack,
      moved,
      total: +found.total,
      note: "",
    });
  }
  return { header, events };
}

/** Its tiles, square by square and on the racks, and the settings that it would play under. */
export function readCgpAsMacondo(cgp: string) {
  const [board, racks, , , ...rest] = cgp.split(" ");
  const given = rest.join(" ").split(";").map((operation) => operation.trim().split(" "));
  const settings = { ld: "english", bdn: "CrosswordGame", mcnz: "6", ...Object.fromEntries(given) };
  const tiles = macondoTiles(settings.ld);
  const rows = board.split("/").map((row) =>
    row.match(/\d+|\D+/g).flatMap((run) => +run ? Array(+run).fill(".") : macondoSplit(tiles, run))
  );
  const size = MACONDO_BOARDS[settings.bdn];
  assert.deepEqual(rows.map((row) => row.length), Array(size).fill(size), cgp);
  const held = racks.split("/").map((rack) => macondoSplit(tiles, rack));
  return { squares: rows.flat(), racks: held, settings };
}

/**
 * Quackle cuts a line at its blanks and always takes the second word for the rack, unless that is
 * in round brackets, which ends the game. A turn keeps only its last note. It has no case for a
 * penalty for one's own tiles, which it takes for a play; those are left out here.
 */
export function readAsQuackle(gcg: string) {
  const turns = [];
  let isOver = false;
  for (const line of gcg.trimEnd().split("\n")) {
    const [start, rack, move, ...rest] = line.split(/\s+/);
    if (start.startsWith("#player")) assert.ok(move, `No name: ${line}`);
    else if (start.startsWith("#rack")) assert.ok(rack, `No rack: ${line}`);
    else if (start.startsWith("#note") && !isOver) turns.at(-1).note = line.slice("#note ".length);
    if (start[0] !== ">") continue;
    if (/^\(.*\)$/.test(rack)) isOver = true;
    else if (/^\((time|challenge)\)|^--/.test(move)) assert.ok(rest.length > 0, line);
    else if (move[0] === "(") isOver = true;
    else {
      assert.ok(!isOver || move === "-", `A turn after the end: ${line}`);
      assert.match(`${rack} ${move}`, /^[^\d-]+ (-.*|\d+[A-U]|[A-U]\d+)$/, line);
      turns.push({ kind: move === "-" ? "pass" : move[0] === "-" ? "exchange" : "play", note: "" });
    }
  }
  return { turns, isOver };
}
