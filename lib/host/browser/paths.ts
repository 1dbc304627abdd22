// Every path is from the root: see places.ts.

export const delimiter = ":";

export function join(...parts: string[]): string {
  const names: string[] = [];
  for (const name of parts.join("/").split("/")) {
    if (name === "..") names.pop();
    else if (name !== "" && name !== ".") names.push(name);
  }
  return `/${names.join("/")}`;
}

export function resolve(...parts: string[]): string {
  return join(...parts.slice(Math.max(0, parts.findLastIndex((part) => part.startsWith("/")))));
}

export function dirname(path: string): string {
  return join(path, "..");
}

export function fileURLToPath(url: URL | string): string {
  return new URL(url).pathname;
}
