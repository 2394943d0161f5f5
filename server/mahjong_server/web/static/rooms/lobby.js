// What every room's page has, whatever is played in it: who is there, and what they can do.

import { counted } from "../figures.js";
import { byId, find, findAll, isolated, playerAddress, setText, showTrouble } from "../page.js";
import { wakeSound } from "../play/sound.js";
import { showBanner } from "./banner.js";
import { offerSharing } from "./invitation.js";
import { Roster } from "./roster.js";
import { keepAwake } from "./wake_lock.js";

/**
 * @import { Member, Room } from "../wire.js"
 * @import { LiveRoom } from "./live_room.js"
 */

const MOST_NAMED = 2;
const fewest = Number(byId("room").dataset.fewest);

/**
 * @param {LiveRoom} live
 * @param {(row: HTMLElement, member: Member, live: LiveRoom) => void} [fillSeat] Where there are seats.
 */
export function showLobby(live, fillSeat) {
  const members = new Roster(byId("members"), byId("member", HTMLTemplateElement));
  live.addEventListener("change", () => {
    const { room, status } = live;
    showTrouble(live.trouble);
    byId("room").classList.toggle("closed", status === "closed");
    if (status === "closed") showBanner("closed", "This room has closed");
    if (!room) return;
    const inOrder = room.members.toSorted((one, other) => (one.seat ?? 0) - (other.seat ?? 0));
    members.show(inOrder, (row, member) => {
      fillMember(row, member, room, live);
      fillSeat?.(row, member, live);
    });
    setText(
      byId("head-count"),
      room.members.length ? `In the room · ${room.members.length}` : "Nobody is here just now",
    );
    showControls(room, live);
  });
  connectControls(live);
  offerSharing();
}

/**
 * What the room is waiting for, between rounds.
 * @param {Room} room
 */
export function gatheringText({ members }) {
  if (members.length < fewest) return `Waiting for ${members.length ? "more players" : "players"}`;
  return `${members.filter(({ ready }) => ready).length} of ${members.length} ready`;
}

/**
 * @param {HTMLElement} row
 * @param {Member} member
 * @param {Room} room
 * @param {LiveRoom} live
 */
function fillMember(row, { name, level, ready, away, wins, points }, room, live) {
  const isOwn = name === live.name;
  const isPlaying =
    room.phase !== "lobby" &&
    room.round?.players.some((player) => player.name === name && !player.result);
  const roles = [...(isOwn ? ["You"] : []), ...(name === room.host ? ["Host"] : [])];
  const tally = wins || points ? [counted(wins, "win"), counted(points, "point")] : [];
  const state = away ? "Away" : isPlaying ? "Playing" : ready ? "Ready" : "Not ready";
  row.classList.toggle("own", isOwn);
  row.dataset.state = state;
  find(row, ".name", HTMLAnchorElement).href = playerAddress(name);
  setText(find(row, "small"), [...roles, ...tally].join(" · "));
  setText(find(row, ".state"), state);
  Object.assign(find(row, ".remove"), {
    hidden: !(level && live.isHost && room.phase === "lobby"),
    ariaLabel: `Remove ${name}`,
    onclick: () => live.ask(`bots?${new URLSearchParams({ name })}`),
  });
}

/**
 * @param {Room} room
 * @param {LiveRoom} live
 */
function showControls(room, live) {
  const { me, isHost, isDueToPlay } = live;
  const isBetweenRounds = room.phase === "lobby";
  const readyCount = room.members.filter(({ ready }) => ready).length;
  const hasPlayed = room.round?.players.some(({ name }) => name === live.name);
  const [label, isPrimary] = isDueToPlay
    ? ["Play here", true]
    : !me
      ? [live.isJoining ? "Joining…" : "Join", true]
      : me.ready
        ? ["Not ready", false]
        : [hasPlayed ? "Rematch" : "Ready", true];
  setText(byId("main-action"), label);
  byId("main-action").classList.toggle("primary", isPrimary);
  byId("start").hidden = !(isHost && isBetweenRounds && me?.ready && readyCount >= fewest);
  byId("leave").hidden = !me || isDueToPlay;
  byId("bots").hidden = !(isHost && isBetweenRounds && room.members.length < room.capacity);
  setText(byId("prompt"), promptOf(room, live));
  setText(byId("refusal"), live.refusal);
  byId("controls").hidden = false;
  keepAwake(Boolean(me?.ready) || isDueToPlay);
}

/**
 * @param {Room} room
 * @param {LiveRoom} live
 */
function promptOf({ members, phase, capacity }, { me, isHost, isDueToPlay, wantsSeat }) {
  if (isDueToPlay) return "You are in this one.";
  if (!me && members.length >= capacity) return "The room is full, so you are watching.";
  if (!me && phase !== "lobby") return "You are watching. Join to play in the next one.";
  if (!me) return wantsSeat ? "Join to play, or stay and watch." : "You are watching.";
  if (members.length < fewest)
    return isHost ? "Invite a friend, or add a bot." : "Invite a friend.";
  if (!me.ready)
    return phase === "lobby"
      ? "It starts when everyone is ready."
      : "You can get ready for the next one.";
  const awaited = members.filter(({ ready }) => !ready).map(({ name }) => isolated(name));
  if (phase !== "lobby" || !awaited.length) return "You are ready for the next one.";
  return `Waiting for ${awaited.length > MOST_NAMED ? `${awaited.length} players` : awaited.join(" and ")}.`;
}

/** @param {LiveRoom} live */
function connectControls(live) {
  /**
   * @param {HTMLElement} button
   * @param {() => Promise<unknown>} act
   */
  function onPress(button, act) {
    button.addEventListener("click", () => {
      wakeSound(); // The countdown's ticks come with no gesture of their own.
      act();
    });
  }
  onPress(byId("main-action"), () =>
    live.me && !live.isDueToPlay ? live.setReady(!live.me.ready) : live.join(),
  );
  document.addEventListener("click", ({ target, ctrlKey, metaKey, shiftKey }) => {
    const isLink =
      target instanceof Element && target.closest("a[href]:not([href^='#'], [download])");
    if (isLink && !ctrlKey && !metaKey && !shiftKey) live.prepareToDepart();
  });
  onPress(byId("start"), () => live.ask("start", {}));
  onPress(byId("leave"), () => live.leave());
  for (const button of findAll(byId("bots"), "button")) {
    onPress(button, () => live.ask("bots", { level: button.dataset.level }));
  }
}
