import { type JSX, render, useEffect, useState } from "../../page/preact.ts";
import { Controls } from "./controls.tsx";
import { Curves } from "./curves.tsx";
import type { Run } from "./run.ts";
import { Truth } from "./truth.tsx";

const POLL_MILLISECONDS = 1000;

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
