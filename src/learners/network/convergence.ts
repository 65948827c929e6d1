import { Problem } from '../../core/problem';
import { whole } from '../../core/words';
import { log } from '../../numeric/portable';
import { moments } from '../../numeric/summary';
import type { RowRange } from './epoch';
import type { Net } from './net';
import { usualRate } from './optimizers';
import { LEAST_RATE, type NetworkSettings } from './options';

/** The mean loss of the baseline: the best constant guess that ignores the inputs. */
export function baselineLoss({ order, targets, classWeights }: Net, [start, end]: RowRange): number {
  const values = Float64Array.from(order.subarray(start, end), (row) => targets[row]);
  if (classWeights.length === 0) {
    const { sd } = moments(values);
    return (sd * sd * (values.length - 1)) / values.length / 2 || 0;
  }
  const weights = new Float64Array(classWeights.length);
  for (const code of values) weights[code] += classWeights[code];
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.reduce((sum, weight) => (weight ? sum - (weight / total) * log(weight / total) : sum), 0);
}

export function diverged(options: NetworkSettings, epoch: number): Problem {
  const rate = options.learningRate;
  const lower = Number(Math.min(rate / 10, usualRate(options)).toPrecision(1));
  const opening = `Training diverged: by epoch ${whole(epoch)} the loss had blown up.`;
  if (lower < LEAST_RATE) return new Problem(`${opening} Use fewer hidden layers, or other starting weights.`);
  return new Problem(`${opening} Lower the learning rate from ${rate}.`).withRemedy({
    label: `Use a learning rate of ${lower}`,
    options: { learningRate: lower },
  });
}

/** What most likely kept a network from beating that guess. */
export function stuckNote(options: NetworkSettings): string {
  const { initializer, hidden, l1, l2, decay, dropout } = options;
  const suspects: [isSuspect: boolean, advice: string][] = [
    [
      initializer === 'zero' && hidden.length > 0,
      'Hidden units that start at zero stay alike: choose other starting weights.',
    ],
    [options.learningRate > 10 * usualRate(options), 'Try a lower learning rate.'],
    [l1 >= 0.01, 'Try a lower L1 penalty.'],
    [l2 >= 0.1, 'Try a lower L2 penalty.'],
    [decay >= 0.01, 'Try less learning rate decay.'],
    [dropout > 0.5, 'Try less dropout.'],
    [l2 > 0 && hidden.length > 0, 'Try a lower L2 penalty, or more epochs.'],
  ];
  const advice = suspects.find(([isSuspect]) => isSuspect)?.[1];
  return `The network fits its training rows no better than a guess that ignores the inputs. ${advice ?? 'Try more epochs or a higher learning rate.'}`;
}
