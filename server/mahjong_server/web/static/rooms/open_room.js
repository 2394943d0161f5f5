// Opening a room, with the player as its host.

import { request } from "../requests.js";

const BOTS = 3;

/**
 * Answers the room's path, which is the same in the API and on the site.
 * @param {{game?: string, public?: boolean, options?: object}} body
 * @param {string} [level] Of the bots to play against, if any.
 * @param {boolean} [isReady] Whether the game is to start as soon as they are seated.
 */
export async function openRoom(body, level, isReady = false) {
  /** @type {import("../wire.js").Room} */
  const { code } = await (await request("rooms", { body })).json();
  const addBot = () => request(`rooms/${code}/bots`, { body: { level } });
  const seating = Array.from({ length: level ? BOTS : 0 }, addBot);
  await Promise.all([...seating, isReady && request(`rooms/${code}/ready`, { body: {} })]);
  return `rooms/${code}`;
}
