// The page that test_sounds.py drives: it renders sounds without playing them.
import { limited, RECIPES, synthesise } from "../../../static/src/ui/sound/recipes";

const RATE = 44100;
const SLICE = RATE / 10;

/** The peak, and for each tenth of a second the loudness and the rate of zero crossings, which follows pitch. */
async function measure(names) {
  const audio = new OfflineAudioContext(1, RATE * 2.5, RATE);
  const output = limited(audio);
  for (const name of names) synthesise(name, output, 0.5);
  const samples = (await audio.startRendering()).getChannelData(0).slice(RATE / 2);
  const slices = Array.from({ length: 20 }, (_, index) => samples.slice(index * SLICE, (index + 1) * SLICE));
  return {
    peak: samples.reduce((most, each) => Math.max(most, Math.abs(each)), 0),
    loudness: slices.map((slice) => Math.sqrt(slice.reduce((sum, each) => sum + each ** 2, 0) / SLICE)),
    pitch: slices.map((slice) => slice.filter((each, at) => each * slice[at - 1] < 0).length * 5),
  };
}

Object.assign(window, { measure, names: Object.keys(RECIPES) });
