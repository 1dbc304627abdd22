const waiting: (() => void)[] = [];
const { port1, port2 } = new MessageChannel();
port2.onmessage = () => waiting.shift()!();

/** By a message, since a browser holds a timer back for 4 ms, or for a second in a hidden tab. */
export function letEventsIn(): Promise<void> {
  port1.postMessage(undefined);
  return new Promise((resolve) => waiting.push(resolve));
}

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
