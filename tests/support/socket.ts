import { eventually } from "./run.ts";

/** A script's seat at a server. */
export async function connect(url: string, query = "") {
  const socket = new WebSocket(`${url.replace("http", "ws")}ws${query}`);
  const received = [];
  socket.onmessage = ({ data }) => received.push(JSON.parse(data));
  const state = () => received.findLast(({ type }) => type === "state");
  await eventually(state);
  return {
    received,
    state,
    send: (message) => socket.send(JSON.stringify(message)),
    /** The reply, or else the state that the message brought about. */
    async ask(message) {
      const from = received.length;
      socket.send(
        typeof message === "object" && !ArrayBuffer.isView(message)
          ? JSON.stringify(message)
          : message,
      );
      return await eventually(() => received[from]);
    },
    /** Until it is this seat's turn, or the game is over. */
    ready: () => eventually(() => (state().can.move || state().gcg) && state()),
    [Symbol.dispose]: () => socket.close(),
  };
}
