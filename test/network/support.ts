import { initialize } from '../../src/learners/network/initialize';
import { Net } from '../../src/learners/network/net';
import { networkOptions } from '../../src/learners/network/options';
import { weightAt } from '../../src/learners/network/shape';
import { randomStream } from '../../src/numeric/random';
import { padded } from '../../src/numeric/tiles';
import { sum, times } from '../support/lists';

export const settings = (options) => networkOptions.parse({ kind: 'network', ...options });

/** The places of a layer's real parameters: for each unit, its weights and then its bias. */
export const placesIn = (layer) =>
  times(layer.units, (unit) => [...times(layer.inputs, (input) => weightAt(layer, input, unit)), layer.biases + unit]);

/** A net with random parameters and random rows. */
export function randomNet({ sizes, activation = 'relu', classes = 0 }, rowCount) {
  const random = randomStream(7);
  const net = new Net({ sizes, activation, classes }, rowCount);
  for (const layer of net.shape.layers) {
    initialize(net.parameters, layer, 'heNormal', random);
    for (const places of placesIn(layer)) net.parameters[places.at(-1)] = random.uniform() - 0.5;
  }
  const rows = times(rowCount, () => times(sizes[0], () => Math.fround(4 * random.uniform() - 2)));
  rows.forEach((row, i) => net.inputs.set(row, i * padded(sizes[0])));
  net.targets.set(times(rowCount, () => (classes ? random.below(classes) : random.uniform())));
  net.dropoutState.set([123_456_789, 362_436_069, 521_288_629, 88_675_123]);
  return { net, rows };
}

export const softmax = (scores) => scores.map((score) => 1 / sum(scores.map((other) => Math.exp(other - score))));

const each = (curve) => (sums) => sums.map(curve);

/** The textbook definitions, in double precision. */
export const CURVES = {
  relu: each((x) => Math.max(0, x)),
  tanh: each((x) => Math.tanh(x)),
  sigmoid: each((x) => 1 / (1 + Math.exp(-x))),
  hardSigmoid: each((x) => Math.min(1, Math.max(0, 0.2 * x + 0.5))),
  softplus: each((x) => Math.max(0, x) + Math.log1p(Math.exp(-Math.abs(x)))),
  softsign: each((x) => x / (1 + Math.abs(x))),
  softmax,
  linear: each((x) => x),
};
