import type { Series } from "../../page/chart.tsx";
import type { ComponentChildren, JSX } from "../../page/preact.ts";

export const DIAGONAL: Series = {
  name: "perfect",
  look: "guide",
  points: [{ x: 0, y: 0 }, { x: 1, y: 1 }],
};

export function Panel(
  { title, children }: { title: string; children: ComponentChildren },
): JSX.Element {
  return (
    <section class="panel">
      <h2>{title}</h2>
      {children}
    </section>
  );
}
