// Every sound, as layers of tones and filtered noise, and how to build one in an audio context.
import type { AttackLook } from "../../net/generated";

export type SoundName =
  AttackLook | "hit" | "miss" | "explosion" | "critical" | "fall" | "dice" | "turn" | "awaited";

/** A wave, or noise through a filter, that glides between two pitches in hertz. Times are in seconds. */
type Layer = [
  source: "sine" | "triangle" | "square" | "sawtooth" | "lowpass" | "bandpass" | "highpass",
  from: number,
  to: number,
  length: number,
  gain: number,
  delay?: number,
  attack?: number,
];

export const RECIPES: Record<SoundName, Layer[]> = {
  bullet: [
    ["highpass", 2400, 900, 0.07, 0.3],
    ["lowpass", 1800, 200, 0.22, 0.6],
    ["triangle", 190, 55, 0.12, 0.3],
  ],
  beam: [
    ["sine", 300, 1500, 0.12, 0.12, 0, 0.1],
    ["sawtooth", 1900, 240, 0.5, 0.16, 0.1],
    ["sine", 960, 130, 0.55, 0.26, 0.1],
  ],
  missile: [
    ["lowpass", 700, 150, 0.16, 0.6],
    ["bandpass", 450, 2600, 0.75, 0.7, 0, 0.3],
    ["sawtooth", 75, 170, 0.6, 0.08, 0, 0.2],
  ],
  blade: [
    ["bandpass", 900, 5200, 0.24, 0.5, 0, 0.12],
    ["sine", 3130, 3080, 0.4, 0.1, 0.17],
    ["sine", 4710, 4660, 0.3, 0.06, 0.17],
  ],
  blow: [
    ["bandpass", 250, 900, 0.22, 0.9, 0, 0.14],
    ["triangle", 170, 60, 0.2, 0.4, 0.17],
  ],
  blast: [
    ["sine", 260, 90, 0.14, 0.45],
    ["sine", 1700, 800, 0.46, 0.07, 0.08, 0.2],
  ],
  flame: [
    ["lowpass", 500, 1300, 0.9, 0.9, 0, 0.15],
    ["highpass", 5000, 3500, 0.6, 0.07, 0.05, 0.1],
  ],
  thrown: [["bandpass", 1100, 400, 0.6, 0.9, 0, 0.22]],
  tech: [880, 1320, 660, 1760, 1175].map((pitch, index) => [
    "square",
    pitch,
    pitch,
    0.12,
    0.12,
    index * 0.07,
  ]),
  hit: [
    ["triangle", 240, 70, 0.18, 0.45],
    ["bandpass", 1500, 500, 0.11, 0.6],
  ],
  miss: [
    ["sine", 2900, 1100, 0.3, 0.13, 0, 0.02],
    ["highpass", 4000, 3000, 0.05, 0.1],
  ],
  explosion: [
    ["lowpass", 1900, 70, 1.2, 0.75],
    ["sine", 105, 32, 0.7, 0.35],
  ],
  critical: [
    ["lowpass", 3200, 150, 0.45, 0.35],
    ["triangle", 150, 40, 0.45, 0.3],
    ["triangle", 1047, 1047, 0.7, 0.14, 0.04],
    ["triangle", 1568, 1568, 0.8, 0.12, 0.11],
  ],
  fall: [
    ["sawtooth", 220, 38, 1.1, 0.18],
    ["lowpass", 800, 60, 1, 0.6],
    ["sine", 90, 35, 0.5, 0.4, 0.24],
  ],
  dice: [0, 0.05, 0.115, 0.16, 0.19].map((delay, index) => [
    "bandpass",
    2300 + (index % 3) * 600,
    1900,
    0.04,
    0.65 - index * 0.09,
    delay,
  ]),
  turn: [["triangle", 440, 440, 0.22, 0.2]],
  awaited: [
    ["sine", 660, 660, 0.6, 0.3],
    ["sine", 880, 880, 0.7, 0.3, 0.13],
  ],
};

const noises = new WeakMap<BaseAudioContext, AudioBuffer>();

function noiseOf(audio: BaseAudioContext): AudioBuffer {
  let buffer = noises.get(audio);
  if (!buffer) {
    buffer = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
    buffer.getChannelData(0).set(Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1));
    noises.set(audio, buffer);
  }
  return buffer;
}

/** Schedules a sound for the time `at`, on the clock of the output's context. */
export function synthesise(name: SoundName, output: AudioNode, at: number): void {
  const audio = output.context;
  for (const [source, from, to, length, gain, delay = 0, attack = 0.004] of RECIPES[name]) {
    const [start, end] = [at + delay, at + delay + length];
    const isNoise = source === "lowpass" || source === "bandpass" || source === "highpass";
    const pitched = isNoise
      ? new BiquadFilterNode(audio, { type: source })
      : new OscillatorNode(audio, { type: source });
    const player =
      pitched instanceof OscillatorNode
        ? pitched
        : new AudioBufferSourceNode(audio, { buffer: noiseOf(audio), loop: true });
    const envelope = new GainNode(audio, { gain: 0 });
    pitched.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);
    envelope.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(gain, start + attack)
      .exponentialRampToValueAtTime(gain / 100, end);
    if (isNoise) player.connect(pitched);
    pitched.connect(envelope).connect(output);
    player.start(start);
    player.stop(end);
  }
}

/** The way to the speakers. It holds down the peaks when many sounds come together. */
export function limited(audio: BaseAudioContext): GainNode {
  const volume = new GainNode(audio);
  const limiter = new DynamicsCompressorNode(audio, {
    threshold: -9,
    knee: 3,
    ratio: 20,
    attack: 0.001,
    release: 0.15,
  });
  volume
    .connect(limiter)
    .connect(new GainNode(audio, { gain: 0.7 }))
    .connect(audio.destination);
  return volume;
}
