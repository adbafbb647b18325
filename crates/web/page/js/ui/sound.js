// The page's sounds, which are synthesised so that there is nothing to download.

import { preferences } from "../preferences.js";

/** @type {AudioContext | undefined} */
let context;

/** @type {(hertz: number, delay: number, seconds: number, volume: number) => void} */
function ping(hertz, delay, seconds, volume) {
  if (!preferences.sound || !navigator.userActivation?.hasBeenActive) return;
  context ??= new AudioContext();
  const start = context.currentTime + delay;
  const tone = new OscillatorNode(context, { type: "triangle", frequency: hertz });
  const envelope = new GainNode(context, { gain: volume });
  envelope.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.0001, start + seconds);
  tone.connect(envelope).connect(context.destination);
  tone.start(start);
  tone.stop(start + seconds);
}

/**
 * A disc lands after `delay` seconds; a fuller column rings higher.
 * @type {(delay: number, fullness: number) => void}
 */
export function clack(delay, fullness) {
  const hertz = 330 + 220 * fullness;
  ping(hertz, delay, 0.07, 0.2);
  ping(hertz * 3.7, delay, 0.03, 0.07);
  ping(hertz * 1.1, delay * 1.35 + 0.03, 0.04, 0.05);
}

/** It is the visitor's turn. */
export function bell() {
  ping(880, 0.35, 0.3, 0.08);
  ping(1175, 0.47, 0.45, 0.08);
}

export function chime() {
  for (const [index, hertz] of [523, 659, 784, 1047].entries())
    ping(hertz, 0.5 + index * 0.09, 0.5, 0.07);
}
