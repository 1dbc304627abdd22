import { type JSX, render, useEffect, useState } from "../../page/preact.ts";
import type { Run, RunNews } from "../run_view.ts";
import { Controls } from "./controls.tsx";
import { NetworkCurves } from "./network_curves.tsx";
import { isOver, Summary } from "./summary.tsx";
import { LeavesPanels, WinTablePanels } from "./table_panels.tsx";
import { Truth } from "./truth.tsx";

/** The run as the server last told it. The browser connects again by itself. */
function useRun(): { run?: Run; fault?: string; isConnected: boolean } {
  const [run, setRun] = useState<Run>();
  const [fault, setFault] = useState<string>();
  const [isConnected, setConnected] = useState(true);
  useEffect(() => {
    const events = new EventSource("/api/run/events");
    events.onerror = () => setConnected(false);
    events.onmessage = ({ data }) => {
      const news: RunNews = JSON.parse(data);
      setConnected(true);
      setFault("fault" in news ? news.fault : undefined);
      if (!("fault" in news)) setRun(news);
    };
    return () => events.close();
  }, []);
  return { run, fault, isConnected };
}

function Panels({ run }: { run: Run }): JSX.Element | null {
  const { standing, metrics, truth } = run;
  if (!standing) return null;
  if (metrics.length === 0 && isOver(standing)) {
    return (
      <p class="muted">
        The folder has no figures. Give the command that began this run again to get them.
      </p>
    );
  }
  if (standing.trainer === "leaves") {
    return <LeavesPanels records={metrics.filter((record) => record.type === "leaves")} />;
  }
  if (standing.trainer === "win-table") {
    return <WinTablePanels record={metrics.find((record) => record.type === "win-table")} />;
  }
  return (
    <>
      <NetworkCurves
        metrics={metrics.filter((record) => "loss" in record)}
        rateChanges={run.status?.rateChanges ?? []}
      />
      {truth?.moves[0] && <Truth {...truth} />}
    </>
  );
}

function Dashboard(): JSX.Element {
  const { run, fault, isConnected } = useRun();
  const hasEnded = run?.standing && isOver(run.standing);
  return (
    <>
      <header class="topbar">
        <h1 class="brand">tilepipe</h1>
        <span class="muted">{run?.folder}</span>
      </header>
      {fault && <p role="alert" class="panel">{fault}</p>}
      {!isConnected && !hasEnded && (
        <p role="alert" class="panel">The server does not answer, so this may be out of date.</p>
      )}
      {run && (
        <section class="panel standing">
          <Summary run={run} />
          {isConnected ? <Controls run={run} /> : hasEnded && (
            <p class="muted">
              To see it again: <code>{`tilepipe serve --run ${run.folder}`}</code>
            </p>
          )}
        </section>
      )}
      <main>{run && <Panels run={run} />}</main>
    </>
  );
}

render(<Dashboard />, document.getElementById("app")!);
