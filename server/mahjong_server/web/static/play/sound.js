// Sound effects. Play goes on without them.

import { recall, remember } from "./storage.js";

const CUES = ["select", "swap", "chow", "pong", "kong", "denied", "tick", "go", "finish"];

/** @type {Map<string, AudioBuffer>} */
const buffers = new Map();
/** @type {AudioContext | null} */
let context = null;
let muted = recall("muted") === true;

export const isMuted = () => muted;

export function toggleMuted() {
  muted = !muted;
  remember("muted", muted);
  wakeSound();
}

/** Browsers allow sound only after a gesture, and take it away again for a call. Call it at each. */
export function wakeSound() {
  if (muted) return;
  try {
    if (!context) {
      context = new AudioContext();
      for (const cue of CUES) load(context, cue).catch(() => {});
    }
    if (context.state !== "running") context.resume().catch(() => {});
  } catch {}
}

/** @param {string} cue @param {number} [afterMs] */
export function playSound(cue, afterMs = 0) {
  const buffer = buffers.get(cue);
  if (muted || !buffer || context?.state !== "running") return;
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start(context.currentTime + afterMs / 1000);
}

/** @param {AudioContext} audio @param {string} cue */
async function load(audio, cue) {
  const response = await fetch(new URL(`../sounds/${cue}.mp3`, import.meta.url), {
    priority: "low",
  });
  buffers.set(cue, await audio.decodeAudioData(await response.arrayBuffer()));
}
