// The page's sounds, each a few notes that are synthesised as they are played.

import { settings } from "./state/settings";

/** A MIDI pitch, and its start and length in seconds. */
type Note = [pitch: number, start: number, length: number];

const SOUNDS = {
  move: [[67, 0, 0.09]],
  drop: [
    [60, 0, 0.07],
    [55, 0.05, 0.12],
  ],
  capture: [
    [72, 0, 0.08],
    [79, 0.07, 0.16],
  ],
  promotion: [
    [72, 0, 0.1],
    [76, 0.07, 0.1],
    [81, 0.14, 0.25],
  ],
  right: [
    [84, 0.15, 0.1],
    [91, 0.24, 0.3],
  ],
  worried: [
    [69, 0.2, 0.16],
    [65, 0.4, 0.3],
  ],
  happy: [
    [72, 0.3, 0.16],
    [76, 0.44, 0.16],
    [79, 0.58, 0.16],
    [84, 0.72, 0.24],
    [79, 0.96, 0.12],
    [84, 1.08, 0.7],
    [76, 1.08, 0.7],
  ],
  gentle: [
    [67, 0.3, 0.45],
    [64, 0.65, 0.45],
    [69, 1, 0.8],
  ],
} satisfies Record<string, Note[]>;

export type Sound = keyof typeof SOUNDS;

const VOLUME = 0.16;
const ATTACK_SECONDS = 0.008;

let context: AudioContext | undefined;

/** A browser lets a page make sound only from a tap or a key. */
export function enableSounds(): void {
  const wake = ({ isTrusted }: Event): void => {
    if (isTrusted && settings.value.hasSound) (context ??= new AudioContext()).resume().catch(() => undefined);
  };
  for (const name of ["click", "keyup"]) addEventListener(name, wake, { capture: true });
}

export function playSound(name: Sound): void {
  if (context?.state !== "running" || !settings.peek().hasSound) return;
  for (const [pitch, delay, length] of SOUNDS[name]) {
    const start = context.currentTime + delay;
    const tone = new OscillatorNode(context, { type: "triangle", frequency: 440 * 2 ** ((pitch - 69) / 12) });
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(VOLUME, start + ATTACK_SECONDS);
    envelope.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(envelope).connect(context.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
