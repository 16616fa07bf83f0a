import { recall, remember } from "../storage";

/** Each is a few notes in hertz, with the length of a note in seconds. */
const TUNES = {
  card: { notes: [190], length: 0.07 },
  message: { notes: [880], length: 0.12 },
  turn: { notes: [660, 990], length: 0.16 },
  end: { notes: [523, 659, 784], length: 0.2 },
};
const VOLUME = 0.15;
const TURN_QUIET_MS = 1000;

let audio: AudioContext | undefined;

export const soundsAreOn = () => recall<boolean>("sounds") ?? true;

export function setSounds(on: boolean): void {
  remember("sounds", on);
}

/** A browser lets a page make sounds only once the player has touched it. */
export function allowSounds(): void {
  const wake = () => {
    audio ??= new AudioContext();
    if (audio.state !== "running") void audio.resume();
  };
  for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, wake, true);
}

export function play(tune: keyof typeof TUNES): void {
  if (audio?.state !== "running" || !soundsAreOn()) return;
  const { notes, length } = TUNES[tune];
  for (const [index, frequency] of notes.entries()) {
    const start = audio.currentTime + index * length;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const fade = new GainNode(audio);
    fade.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.001, start + 2 * length);
    tone.connect(fade).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * length);
  }
}

/** Every tab hears of a turn, and one chime is enough. */
export async function chime(): Promise<void> {
  if (audio?.state !== "running") return;
  try {
    await navigator.locks.request("kozyr.chime", { ifAvailable: true }, async (mine) => {
      if (!mine) return;
      play("turn");
      await new Promise((done) => setTimeout(done, TURN_QUIET_MS));
    });
  } catch {
    play("turn"); // there are no locks on plain HTTP, or in a frame that has no storage
  }
}
