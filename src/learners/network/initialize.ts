import { log } from '../../numeric/portable';
import type { Random } from '../../numeric/random';
import type { NetworkOptions } from './options';
import { weightAt, type Layer } from './shape';

/** Both have variance 1. The normal is by Marsaglia's polar method, which needs no trigonometry. */
const uniform = (random: Random) => Math.sqrt(3) * (2 * random.uniform() - 1);
function normal(random: Random): number {
  for (;;) {
    const [x, y] = [2 * random.uniform() - 1, 2 * random.uniform() - 1];
    const square = x * x + y * y;
    if (square > 0 && square < 1) return x * Math.sqrt((-2 * log(square)) / square);
  }
}

const glorot = ({ inputs, units }: Layer) => 2 / (inputs + units);
const he = ({ inputs }: Layer) => 2 / inputs;
const lecun = ({ inputs }: Layer) => 1 / inputs;

const DRAWS: Record<NetworkOptions['initializer'], [draw: typeof normal, variance: typeof he]> = {
  glorotUniform: [uniform, glorot],
  glorotNormal: [normal, glorot],
  heUniform: [uniform, he],
  heNormal: [normal, he],
  lecunUniform: [uniform, lecun],
  lecunNormal: [normal, lecun],
  // As in Keras: within 0.05 of zero, and with that deviation.
  uniform: [uniform, () => 0.0025 / 3],
  normal: [normal, () => 0.0025],
  zero: [() => 0, () => 0],
};

/** Draws a layer's weights. Its biases stay at zero. */
export function initialize(parameters: Float32Array, layer: Layer, kind: keyof typeof DRAWS, random: Random): void {
  const [draw, variance] = DRAWS[kind];
  const sd = Math.sqrt(variance(layer));
  for (let input = 0; input < layer.inputs; input++)
    for (let unit = 0; unit < layer.units; unit++) parameters[weightAt(layer, input, unit)] = sd * draw(random);
}
