import type { BoardView, Placement } from "../../../play/session/view_types.ts";
import { Board } from "../../page/board.tsx";
import { Chart, percent, type Point, type Series } from "../../page/chart.tsx";
import {
  type ComponentChildren,
  type JSX,
  render,
  useEffect,
  useState,
} from "../../page/preact.ts";

const POLL_MILLISECONDS = 1000;
const DIAGONAL: Series = {
  name: "perfect",
  look: "guide",
  points: [{ x: 0, y: 0 }, { x: 1, y: 1 }],
};

type Figures = Record<string, number>;

interface Metrics {
  type: "loss" | "generation";
  generation: number;
  rows: number;
  loss: number;
  match?: { games: number; winRate: number; winRateError: number };
  truth?: Figures;
  heldOut?: { calibration?: { predicted: number; actual: number }[] } & Record<string, unknown>;
}

interface Run {
  folder: string;
  status?: {
    trainer: string;
    phase: string;
    generation: number;
    learningRate: number;
    checkpointAt?: number;
  };
  control: { paused?: boolean; learningRate?: number };
  metrics: Metrics[];
  truth?: { moves: { cgp: string; move: string; truth: number; model: number; table: number }[] };
}

function Panel({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="panel">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

function Controls(
  { run: { status, control }, refresh }: { run: Run; refresh(): void },
): JSX.Element {
  const [fault, setFault] = useState("");
  const ask = async (change: object): Promise<void> => {
    const response = await fetch("/api/run/control", {
      method: "POST",
      body: JSON.stringify(change),
    });
    setFault(response.ok ? "" : await response.text());
    refresh();
  };
  const setRate = (event: JSX.TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const text = `${new FormData(event.currentTarget).get("rate")}`.trim();
    ask({ learningRate: text === "" ? null : Number(text) || text });
  };
  const saved = status?.checkpointAt && new Date(status.checkpointAt).toLocaleTimeString();
  return (
    <section class="panel controls">
      <p role="status">
        {status
          ? `${status.trainer}: ${status.phase}, generation ${status.generation}, rate ${
            status.learningRate.toPrecision(2)
          }`
          : "No trainer has started here."}
        {saved && <span class="muted">{` Checkpoint at ${saved}.`}</span>}
      </p>
      <button type="button" onClick={() => ask({ paused: !control.paused })}>
        {control.paused ? "Resume" : "Pause"}
      </button>
      <button type="button" onClick={() => ask({ checkpoint: Date.now() })}>Checkpoint now</button>
      <form onSubmit={setRate}>
        <input
          name="rate"
          aria-label="Learning rate"
          placeholder="Rate: scheduled"
          size={12}
          defaultValue={control.learningRate}
        />
        <button type="submit">Set rate</button>
      </form>
      {fault && <p role="alert">{fault}</p>}
    </section>
  );
}

function Truth({ moves }: NonNullable<Run["truth"]>): JSX.Element {
  const [index, setIndex] = useState(moves.length >> 1);
  const [shown, setShown] = useState<{ board: BoardView; placements: Placement[] }>();
  useEffect(
    () => void fetch(`/api/run/board/${index}`).then((response) => response.json()).then(setShown),
    [index],
  );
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

function Curves({ metrics }: Run): JSX.Element {
  const generations = metrics.filter(({ type }) => type === "generation");
  const curve = (
    name: string,
    pointOf: (record: Metrics) => Omit<Point, "x"> | undefined,
  ): Series => ({
    name,
    points: generations.flatMap((record) =>
      pointOf(record) ? { x: record.generation, ...pointOf(record)! } : []
    ),
  });
  const pair = (
    title: string,
    figuresOf: (record: Metrics) => unknown,
    names: string[],
  ): JSX.Element => {
    const series = names.map((name) =>
      curve(name, (record) => {
        const y = (figuresOf(record) as Figures | undefined)?.[name];
        return y === undefined ? undefined : { y };
      })
    );
    return (
      <Panel key={title} title={title}>
        <Chart label={title} series={series} />
      </Panel>
    );
  };
  const { heldOut = {}, truth } = generations.at(-1) ?? {};
  const wins = curve(
    "win rate, with its 95% interval",
    ({ match }) => match && { y: match.winRate, reach: 1.96 * match.winRateError },
  );
  const even: Series = {
    name: "even",
    look: "guide",
    points: wins.points.map(({ x }) => ({ x, y: 0.5 })),
  };
  const calibration = heldOut.calibration?.map(({ predicted, actual }) => ({
    x: predicted,
    y: actual,
  }));
  return (
    <>
      <Panel title="Training loss, by rows">
        <Chart
          label="Training loss"
          series={[{
            name: "loss",
            points: metrics.map(({ rows, loss }) => ({ x: rows, y: loss })),
          }]}
        />
      </Panel>
      {wins.points.length > 0 && (
        <Panel title="Against hasty, by generation">
          <Chart label="Match results" series={[wins, even]} formatY={percent} />
        </Panel>
      )}
      {calibration && (
        <Panel title="Calibration on held-out games">
          <Chart
            label="Calibration"
            series={[{ name: "won, by predicted chance", points: calibration }, DIAGONAL]}
            formatX={percent}
            formatY={percent}
          />
        </Panel>
      )}
      {calibration
        ? pair("Held-out squared error", (record) => record.heldOut, ["brier", "baseline"])
        : Object.entries(heldOut).map(([head, figures]) =>
          pair(
            `Held-out ${head}`,
            (record) => record.heldOut?.[head],
            Object.keys(figures as Figures),
          )
        )}
      {truth && pair("Mean error against the truth", (record) => record.truth, ["model", "table"])}
    </>
  );
}

function Dashboard(): JSX.Element {
  const [run, setRun] = useState<Run>();
  const [isReachable, setReachable] = useState(true);
  const refresh = (): void => {
    fetch("/api/run").then((response) => response.json()).then(setRun).then(() => true, () => false)
      .then(setReachable);
  };
  useEffect(() => {
    refresh();
    const timer = setInterval(refresh, POLL_MILLISECONDS);
    return () => clearInterval(timer);
  }, []);
  return (
    <>
      <header class="topbar">
        <h1 class="brand">tilepipe</h1>
        <span class="muted">{isReachable ? run?.folder : "The server does not answer."}</span>
      </header>
      {run && <Controls run={run} refresh={refresh} />}
      <main>
        {run && <Curves {...run} />}
        {run?.truth?.moves[0] && <Truth {...run.truth} />}
      </main>
    </>
  );
}

render(<Dashboard />, document.getElementById("app")!);
