import { shuffle, type Random } from '../../numeric/random';
import { CHUNK, type Net } from './net';
import { optimizerFor } from './optimizers';
import type { NetworkSettings } from './options';

/** A run of the net's order of rows. */
export type RowRange = readonly [start: number, end: number];

/** It returns a mean loss unless its type says otherwise, and yields whenever it has come some way: the share of its rows that is done. */
export type Pass<Output = number> = Generator<number, Output, void>;

/** Products between one yield and the next: about a millisecond's worth. */
const PRODUCTS_PER_YIELD = 4e6;

const chunksPerYield = (net: Net) => Math.ceil(PRODUCTS_PER_YIELD / (CHUNK * (net.shape.length + 500)));

function weightOf({ order, targets, classWeights }: Net, [start, end]: RowRange): number {
  if (classWeights.length === 0) return end - start;
  let weight = 0;
  for (let place = start; place < end; place++) weight += classWeights[targets[order[place]]];
  return weight;
}

export function* meanLoss(net: Net, span: RowRange): Pass {
  const [first, end] = span;
  const stint = chunksPerYield(net);
  let loss = 0;
  for (let start = first, chunks = 1; start < end; start += CHUNK, chunks++) {
    const rows = Math.min(CHUNK, end - start);
    net.forward(start, rows);
    loss += net.loss(start, rows);
    if (chunks % stint === 0) yield (start - first) / (end - first);
  }
  return loss / weightOf(net, span);
}

/** A function that learns from the first `count` rows of the order once, in random batches. Its loss is as they met it. */
export function epochsOver(net: Net, count: number, options: NetworkSettings, random: Random): () => Pass {
  const { batchSize, dropout, l1, l2 } = options;
  const step = optimizerFor(net, options);
  const stint = chunksPerYield(net);
  const weight = weightOf(net, [0, count]);
  return function* () {
    shuffle(net.order.subarray(0, count), random);
    let [loss, chunks] = [0, 0];
    for (let first = 0; first < count; first += batchSize) {
      const end = Math.min(count, first + batchSize);
      // Only the ratios of the class weights count, not their size.
      const scale = count / weight / (end - first);
      for (let start = first; start < end; start += CHUNK) {
        const rows = Math.min(CHUNK, end - start);
        net.forward(start, rows, dropout);
        loss += net.loss(start, rows, scale);
        net.backward(rows, dropout);
        if (++chunks % stint === 0) yield start / count;
      }
      if (!Number.isFinite(loss)) break;
      if (l1 || l2) net.penalize(l1, l2);
      step();
    }
    return loss / weight;
  };
}
