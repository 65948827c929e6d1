import { describe, expect, test } from 'vitest';
import { finish } from '../../src/core/work';
import { epochsOver } from '../../src/learners/network/epoch';
import { ACTIVATIONS } from '../../src/learners/network/options';
import { scoresFor } from '../../src/learners/network/shape';
import { randomStream } from '../../src/numeric/random';
import { sum, times } from '../support/lists';
import { CURVES, placesIn, randomNet, settings, softmax } from './support';

/** More than one chunk, and no multiple of the lanes. */
const ROWS = 71;
const [L1, L2] = [0.02, 0.05];
const CLASS_WEIGHTS = [1, 3, 0.5, 2, 1];

/** The penalized mean loss, written out in double precision. */
function objective(parameters, { net, rows }, { activation, classes }) {
  const layers = net.shape.layers.map(placesIn);
  const weightOf = (row) => (classes ? CLASS_WEIGHTS[net.targets[row]] : 1);
  const losses = rows.map((inputs, row) => {
    const scores = layers.reduce((values, units, i) => {
      const sums = units.map((places) => sum(places.map((place, j) => parameters[place] * (values[j] ?? 1))));
      return i < layers.length - 1 ? CURVES[activation](sums) : sums;
    }, inputs);
    if (!classes) return (scores[0] - net.targets[row]) ** 2 / 2;
    return -weightOf(row) * Math.log(softmax(classes === 2 ? [scores[0], 0] : scores)[net.targets[row]]);
  });
  const weights = parameters.slice(0, net.shape.weightsLength);
  const loss = sum(losses) / sum(times(ROWS, weightOf));
  return { loss, total: loss + sum(weights.map((weight) => L1 * Math.abs(weight) + (L2 * weight ** 2) / 2)) };
}

describe.each(Object.keys(ACTIVATIONS))('%s', (activation) => {
  test.each([0, 2, 5])('has the gradient of finite differences, with %i classes', (classes) => {
    const architecture = { sizes: [3, 10, 5, scoresFor(classes)], activation, classes };
    const made = randomNet(architecture, ROWS);
    const { net } = made;
    net.classWeights.set(CLASS_WEIGHTS.slice(0, classes));
    const before = Array.from(net.parameters);
    // One plain step over all the rows at a rate of 1 takes off exactly the gradient.
    const options = settings({ optimizer: 'sgd', learningRate: 1, batchSize: ROWS, l1: L1, l2: L2 });
    const loss = finish(epochsOver(net, ROWS, options, randomStream(1))());
    expect(loss).toBeCloseTo(objective(before, made, architecture).loss, 4);

    const real = new Set(net.shape.layers.flatMap(placesIn).flat());
    const nudged = (place, by) => objective(before.with(place, before[place] + by), made, architecture).total;
    for (const [place, value] of before.entries()) {
      if (!real.has(place)) expect(net.parameters[place]).toBe(0);
      else expect(value - net.parameters[place]).toBeCloseTo((nudged(place, 1e-7) - nudged(place, -1e-7)) / 2e-7, 4);
    }
  });

  test('follows its definition near zero and far from it', () => {
    const { net } = randomNet({ sizes: [4, 1] }, 100);
    const sums = times(400, (i) => Math.fround(((i - 200) / 40) ** 3));
    net.inputs.set(sums);
    net.kernels.activate(Object.keys(ACTIVATIONS).indexOf(activation), net.inputs.byteOffset, 16, 4, 100);
    const expected = times(100, (row) => CURVES[activation](sums.slice(4 * row, 4 * row + 4))).flat();
    expect(
      Math.max(...expected.map((value, i) => Math.abs(net.inputs[i] - value) / (1 + Math.abs(value)))),
    ).toBeLessThan(3e-7);
  });
});

describe('dropout', () => {
  test('has the gradient of finite differences under the same mask', () => {
    const { net } = randomNet({ sizes: [3, 6, 5, 1], activation: 'tanh' }, 20);
    const dropoutState = net.dropoutState.slice();
    function loss(place, by) {
      const value = net.parameters[place];
      net.parameters[place] += by;
      net.dropoutState.set(dropoutState);
      net.forward(0, 20, 0.4);
      net.parameters[place] = value;
      return net.loss(0, 20, 1 / 20) / 20;
    }
    loss(0, 0);
    net.backward(20, 0.4);
    for (const place of net.shape.layers.flatMap(placesIn).flat())
      expect(net.gradient[place]).toBeCloseTo((loss(place, 0.004) - loss(place, -0.004)) / 0.008, 3);
  });

  test('drops its share of the units, and scales up the rest', () => {
    const { net } = randomNet({ sizes: [4, 1] }, 10_000);
    net.kernels.drawMask(net.inputs.byteOffset, net.inputs.byteLength, 0.75, net.dropoutState.byteOffset);
    expect(new Set(net.inputs)).toEqual(new Set([0, 4]));
    expect(sum(net.inputs) / net.inputs.length).toBeCloseTo(1, 1);
  });
});
