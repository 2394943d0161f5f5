// A room's socket, which comes back by itself until the room has closed.

import { apiAddress } from "./page.js";

/** @import { RoomMessages } from "./wire.js" */

/** @typedef {{ [Type in keyof RoomMessages]?: (message: RoomMessages[Type]) => void }} Handlers */

const NO_SUCH_ROOM = 4404;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 8000;

/**
 * Calls whatever `on` has for each message's type, and `on.lost` or `on.closed` at an end.
 * @param {string} path
 * @param {Handlers & { lost(): void, closed(): void }} on
 */
export function followRoom(path, on, waitMs = FIRST_WAIT_MS) {
  const address = new URL(apiAddress(`rooms/${path}`), location.href);
  address.protocol = address.protocol.replace("http", "ws");
  const socket = new WebSocket(address);
  // Watching must not take a signed-in player's seat from their window.
  socket.onopen = () => socket.send(JSON.stringify({ type: "hello", anonymous: true }));
  socket.onmessage = ({ data }) => {
    waitMs = FIRST_WAIT_MS;
    const message = JSON.parse(data);
    on[/** @type {keyof Handlers} */ (message.type)]?.(message);
  };
  socket.onclose = (event) => {
    if (event.code === NO_SUCH_ROOM) return on.closed();
    on.lost();
    // Scattered, so that a crowd does not return to a restarted server all at once.
    const again = () => followRoom(path, on, Math.min(2 * waitMs, LONGEST_WAIT_MS));
    setTimeout(again, waitMs * (0.5 + Math.random()));
  };
}
