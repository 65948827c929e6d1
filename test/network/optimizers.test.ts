import { describe, expect, test } from 'vitest';
import { initialize } from '../../src/learners/network/initialize';
import { optimizerFor } from '../../src/learners/network/optimizers';
import { OPTIMIZERS } from '../../src/learners/network/options';
import { randomStream } from '../../src/numeric/random';
import { sum, times } from '../support/lists';
import { randomNet, settings } from './support';

const mix = (kept, old, fresh) => kept * old + (1 - kept) * fresh;

/** Each paper's step for one parameter, from its gradient `g` at step `t`. */
const RULES = {
  sgd: (s, g, rate) => (s.m = 0.7 * s.m + rate * g),
  adagrad: (s, g, rate) => (rate * g) / (Math.sqrt((s.v += g * g)) + 1e-8),
  rmsprop: (s, g, rate) => (rate * g) / (Math.sqrt((s.v = mix(0.9, s.v, g * g))) + 1e-8),
  adadelta(s, g, rate) {
    s.v = mix(0.95, s.v, g * g);
    const step = (Math.sqrt(s.m + 1e-6) / Math.sqrt(s.v + 1e-6)) * g;
    s.m = mix(0.95, s.m, step * step);
    return rate * step;
  },
  adam(s, g, rate, t) {
    [s.m, s.v] = [mix(0.9, s.m, g), mix(0.999, s.v, g * g)];
    return (rate * s.m) / (1 - 0.9 ** t) / (Math.sqrt(s.v / (1 - 0.999 ** t)) + 1e-8);
  },
  adamax(s, g, rate, t) {
    [s.m, s.v] = [mix(0.9, s.m, g), Math.max(0.999 * s.v, Math.abs(g))];
    return ((rate / (1 - 0.9 ** t)) * s.m) / (s.v + 1e-8);
  },
  nadam(s, g, rate, t) {
    [s.m, s.v] = [mix(0.9, s.m, g), mix(0.999, s.v, g * g)];
    const ahead = (0.9 * s.m) / (1 - 0.9 ** (t + 1)) + (0.1 * g) / (1 - 0.9 ** t);
    return (rate * ahead) / (Math.sqrt(s.v / (1 - 0.999 ** t)) + 1e-8);
  },
};

const SMALLEST_NORMAL = 2 ** -126;

describe.each(Object.keys(OPTIMIZERS))('%s', (optimizer) => {
  test.each([0, 0.1])('follows its paper’s rule, with a decay of %d', (decay) => {
    const { net } = randomNet({ sizes: [4, 4] }, 1);
    const step = optimizerFor(net, settings({ optimizer, learningRate: 0.3, momentum: 0.7, decay }));
    const random = randomStream(3);
    const states = Array.from(net.parameters, (value) => ({ value, m: 0, v: 0 }));
    for (let t = 1; t <= 30; t++) {
      for (const [i, state] of states.entries()) {
        // Down to the size at which epsilon matters.
        net.gradient[i] = (random.uniform() - 0.4) * 10 ** -(i % 8);
        state.value -= RULES[optimizer](state, net.gradient[i], 0.3 / (1 + decay * (t - 1)), t);
      }
      step();
    }
    for (const [i, { value }] of states.entries()) expect(net.parameters[i]).toBeCloseTo(value, 4);
  });

  test('keeps nothing subnormal while the gradient of a dead unit fades', () => {
    const { net } = randomNet({ sizes: [4, 4] }, 1);
    const step = optimizerFor(net, settings({ optimizer, learningRate: 0.01 }));
    const state = new Float32Array(net.parameters.buffer, net.parameters.byteOffset, 4 * net.parameters.length);
    let subnormal = 0;
    net.gradient.fill(1e-11);
    for (let t = 0; t < 30_000; t++) {
      step();
      net.penalize(0, 1);
      if (t % 10 === 0) subnormal += state.filter((value) => value !== 0 && Math.abs(value) < SMALLEST_NORMAL).length;
    }
    expect(subnormal).toBe(0);
  });
});

test.each([
  ['glorotUniform', 2 / 300, 1.8],
  ['glorotNormal', 2 / 300, 3],
  ['heUniform', 2 / 200, 1.8],
  ['heNormal', 2 / 200, 3],
  ['lecunUniform', 1 / 200, 1.8],
  ['lecunNormal', 1 / 200, 3],
  ['uniform', 0.1 ** 2 / 12, 1.8],
  ['normal', 0.05 ** 2, 3],
])('%s draws weights of its variance and shape', (kind, variance, kurtosis) => {
  const weights = new Float32Array(200 * 100);
  initialize(weights, { inputs: 200, units: 100, weights: 0 }, kind, randomStream(1));
  const moments = times(
    5,
    (power) => sum(weights.map((weight) => (weight / Math.sqrt(variance)) ** power)) / weights.length,
  );
  expect(moments[1]).toBeCloseTo(0, 1);
  expect(moments[2]).toBeCloseTo(1, 1);
  expect(moments[4]).toBeCloseTo(kurtosis, 0);
});
