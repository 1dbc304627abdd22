// The commands that take positions, with every flag that they had.
import { scriptTestsIn } from "./pins.ts";

const scriptTest = scriptTestsIn("analysis");

const READING = "--lexicon free --tiles english --board standard15 --variant classic " +
  "--encoding utf-8 --strict --format json --threads 1 --seed 1";
const CAT = "15/15/15/15/15/15/15/6CAT6/15/15/15/15/15/15/15";
const ONE_IN_BAG = "7W4DUN/7ACERBATE/7R3ON2/7PATIO3/9w5/5V3O5/4QI3FA1D2/3BIGHA1OR1O2/" +
  "2WE2MEALING2/1JIVED3DO1EF1/2MU5ST1AA1/K1PEG2Z4T2/NOY1U1NOTCHIER1/E3R2E4s2/E3U2A7";
const BAG_EMPTY = "7W7/6FANJET3/7T2MORPH/1SCROOGES5Y/7R3C2P/U4Z1I3R2H/R4O1N1L1E2A/AW3OUGLIED2E/" +
  "EA3E3N1E3/IT3A1Q1N1N3/1E1ALEVInS1DA2/BRIM3V3AX2/1B1UNDEIFY2I2/OE5U4L2/OD5T7";
const GIVEN = `--cgp '${CAT} / 0/10 0' --rack '?EINRST' --opponent-rack QU ${READING}`;
const LEAVES = "--leaves english.klv2.gz";

scriptTest(
  "positions",
  `alone positions events.gcg --open-racks
  tilepipe positions game.gcg --turn 9 ${READING}
  tilepipe positions ${GIVEN}`,
);

scriptTest(
  "movegen",
  `alone movegen game.gcg --turn 9 --open-racks ${LEAVES}
  tilepipe movegen ${GIVEN} --top 4 --sort score --no-shadow
  printf '%s\\n' '${CAT} AES/ 0/10 0' '{"type":"position","cgp":"${CAT} ST/ 0/0 5","mine":[1]}' |
    tilepipe movegen - --lexicon small --variant wordsmog --all --sort equity`,
);

scriptTest(
  "seeded sim",
  `alone sim position.jsonl --iterations 40 --seed 7 --threads 2
  tilepipe sim ${GIVEN} ${LEAVES} --top 3 --move -EI --move pass --plies 3 --iterations 100 \\
    --stop 95 --win-table win_table.csv.gz
  tilepipe sim game.gcg --turn 14 --open-racks --top 2 --plies end --iterations 20 --stop none --seed 1`,
);

scriptTest(
  "sim with a model, inference and a clock",
  `tilepipe sim game.gcg --turn 9 --top 2 --iterations 16 --time 20 --stop 99 --infer --seed 1 \\
    --model shipped --provider wasm --any-lexicon`,
  ["moves"],
);

scriptTest(
  "eval",
  `alone eval game.gcg --turn 9 --open-racks --top 3 --move pass --provider wasm ${LEAVES} \\
    --model shipped.onnx
  tilepipe eval ${GIVEN} --model shipped.onnx --any-lexicon --provider wasm`,
);

scriptTest("eval through onnxruntime", "tilepipe eval position.jsonl --provider cpu", ["moves"]);

// Equally good moves may change places, so values are pinned and lines are not.
scriptTest(
  "solve, with the bag empty",
  `alone solve game.gcg --turn 18 --open-racks --top 3 --move pass --time 60 ${LEAVES}
  tilepipe solve --cgp '${BAG_EMPTY} / 430/469 0' --rack KOT --opponent-rack '?AGIIST' ${READING}`,
  ["move", "line", "kind", "score", "leave", "equity"],
);

scriptTest(
  "solve, with a tile in the bag",
  `tilepipe solve --cgp '${ONE_IN_BAG} ELLNSSY/ 355/458 0' --lexicon small`,
  [
    "solution",
  ],
);

scriptTest(
  "infer",
  `alone infer game.gcg --turn 9 --top 3 --particles 60 --temperature 2 --turns 1 ${LEAVES}
  tilepipe infer game.gcg --turn 3 --particles 60 --open-racks ${READING}
  # A bare position has no history, so it is refused, but not as bad usage.
  tilepipe infer ${GIVEN} > /dev/null || test $? = 1`,
  ["tiles", "leaves"],
);

scriptTest(
  "review",
  `printf '%s\\n' '#player1 a' '#player2 b' '>a: AEINRST - +0 0' '>b: DEGOQSZ 8G ZQ +40 40' \\
    '>a: -3 +0 0' > short.gcg
  alone review short.gcg ${READING} ${LEAVES} --html page.html --top 2 --plies 1 --iterations 20 \\
    --time 0.1 --infer --win-table win_table.csv.gz
  grep -qi '<html' page.html
  tilepipe review short.gcg --lexicon free --summary --top 2 --iterations 2`,
  [
    ...["best", "played", "winLoss", "equityLoss", "mistake", "mistakes", "bestMoves"],
    ...["method", "exact", "missedBingo", "missedBingos"],
  ],
);
