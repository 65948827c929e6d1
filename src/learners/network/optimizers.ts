import type { Net } from './net';
import type { NetworkOptions, NetworkSettings } from './options';

/**
 * Tiny values are flushed to zero this often. None turns subnormal in so few steps, and flushing in every step would
 * double its cost.
 */
const STEPS_PER_FLUSH = 16;
const USUAL_RATES: Record<NetworkSettings['optimizer'], number> = {
  adam: 0.001,
  adamax: 0.002,
  nadam: 0.002,
  rmsprop: 0.001,
  adagrad: 0.02,
  adadelta: 1,
  sgd: 0.01,
};

export const usualRate = ({ optimizer }: NetworkOptions) => USUAL_RATES[optimizer];

/** These move a weight by about the rate each step, so a table of few batches needs a higher one to get anywhere. */
const SCALE_INVARIANT = new Set<NetworkSettings['optimizer']>(['adam', 'adamax', 'nadam', 'rmsprop']);

export function automaticRate(options: NetworkOptions, rows: number): number {
  const batches = Math.ceil(rows / options.batchSize);
  const haste = SCALE_INVARIANT.has(options.optimizer) ? Math.max(1, Math.round(10 / Math.sqrt(batches))) : 1;
  return Number((haste * usualRate(options)).toPrecision(2));
}

const [BETA_1, BETA_2, EPSILON] = [0.9, 0.999, 1e-8];

/** A function that moves the parameters one step against their gradient, and clears it. */
export function optimizerFor({ kernels, parameters, gradient }: Net, settings: NetworkSettings): () => void {
  const [at, bytes] = [parameters.byteOffset, parameters.byteLength];
  // The betas to the power of the step's number.
  let [steps, power1, power2] = [0, 1, 1];

  function adam(byMean: number, byGradient: number) {
    const unbias = Math.sqrt(1 - power2);
    kernels.stepScaled(at, bytes, byMean * unbias, byGradient * unbias, BETA_1, BETA_2, 1 - BETA_2, EPSILON * unbias);
  }
  const rules: Record<NetworkSettings['optimizer'], (rate: number) => void> = {
    // Kingma and Ba (2015), algorithms 1 and 2.
    adam: (rate) => adam(rate / (1 - power1), 0),
    adamax: (rate) => kernels.stepAdamax(at, bytes, rate / (1 - power1), BETA_1, BETA_2, EPSILON),
    // Dozat (2016), with constant momentum.
    nadam: (rate) => adam((rate * BETA_1) / (1 - power1 * BETA_1), (rate * (1 - BETA_1)) / (1 - power1)),
    // Tieleman and Hinton (2012).
    rmsprop: (rate) => kernels.stepScaled(at, bytes, 0, rate, 0, 0.9, 0.1, EPSILON),
    // Duchi, Hazan and Singer (2011).
    adagrad: (rate) => kernels.stepScaled(at, bytes, 0, rate, 0, 1, 1, EPSILON),
    // Zeiler (2012), whose rate is 1.
    adadelta: (rate) => kernels.stepAdadelta(at, bytes, rate, 0.95, 1e-6),
    // Polyak (1964).
    sgd: (rate) => kernels.stepMomentum(at, bytes, rate, settings.momentum),
  };
  const rule = rules[settings.optimizer];
  return () => {
    power1 *= BETA_1;
    power2 *= BETA_2;
    rule(settings.learningRate / (1 + settings.decay * steps++));
    if (steps % STEPS_PER_FLUSH === 0) kernels.dropFaded(at, bytes);
    gradient.fill(0);
  };
}
