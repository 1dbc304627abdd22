/** "; did you mean …?" if one of `known` is close to `typed`, else the list of them. */
export function suggestion(typed: string, known: readonly string[]): string {
  const [nearest] = known
    .map((name) => ({ name, distance: editDistance(typed.slice(0, 50).toLowerCase(), name) }))
    .sort((a, b) => a.distance - b.distance);
  if (!nearest) return "";
  return nearest.distance <= Math.ceil(nearest.name.length / 3)
    ? `; did you mean "${nearest.name}"?`
    : `; choose from ${known.join(", ")}`;
}

export function editDistance(from: string, to: string): number {
  let above = Array.from({ length: to.length + 1 }, (_, index) => index);
  for (let i = 0; i < from.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < to.length; j++) {
      row.push(Math.min(above[j + 1] + 1, row[j] + 1, above[j] + (from[i] === to[j] ? 0 : 1)));
    }
    above = row;
  }
  return above[to.length];
}
