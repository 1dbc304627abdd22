import type { BoardView, Placement } from "../../../session/view_types.ts";
import type { TruthComparison } from "../../../train/run_types.ts";
import { Board } from "../../page/board.tsx";
import { Chart, percent, type Series } from "../../page/chart.tsx";
import { type JSX, useEffect, useState } from "../../page/preact.ts";
import { DIAGONAL, Panel } from "./panel.tsx";

export function Truth({ moves }: TruthComparison): JSX.Element {
  const [index, setIndex] = useState(moves.length >> 1);
  const [shown, setShown] = useState<{ board: BoardView; placements: Placement[] }>();
  useEffect(() => {
    // The trainer's own server ends with it, and then no board is better than another position's.
    let isWanted = true;
    fetch(`/api/run/board/${index}`).then((response) => response.json()).catch(() => undefined)
      .then((answer) => isWanted && setShown(answer));
    return () => isWanted = false;
  }, [index]);
  const { cgp, move, truth, model, table } = moves[index];
  const [, racks, scores] = cgp.split(" ");
  const dots = (name: string, judge: "model" | "table"): Series => (
    { name, look: "dots", points: moves.map((move) => ({ x: move.truth, y: move[judge] })) }
  );
  return (
    <div class="truth">
      <Panel title="Against the Monte-Carlo truth">
        <Chart
          label="Chance against truth"
          series={[dots("model", "model"), dots("win table", "table"), DIAGONAL]}
          formatX={percent}
          formatY={percent}
          chosen={index}
          onChoose={setIndex}
        />
        <label>
          {"Position "}
          <select value={index} onChange={(event) => setIndex(Number(event.currentTarget.value))}>
            {moves.map(({ move }, at) => <option key={at} value={at}>{`${at + 1}: ${move}`}
            </option>)}
          </select>
        </label>
        <p>{`${racks.split("/")[0]} plays ${move} at ${scores.replace("/", " to ")}.`}</p>
        <p>
          {`Truth ${percent(truth, 1)}, model ${percent(model, 1)}, win table ${
            percent(table, 1)
          }.`}
        </p>
      </Panel>
      {shown && <Board view={shown.board} placements={shown.placements} />}
    </div>
  );
}
