import { decimalsFor, rounded, whole } from '../core/words';
import { countBelow } from './indices';
import { pow } from './portable';
import { quantile, saturated } from './summary';

/** Bins of one width, closed on the right. The first is closed on the left too. */
export interface Histogram {
  edges: number[];
  counts: number[];
  /** The values are whole numbers and the edges lie halfway between them, so every bin spans equally many. */
  wholeNumbers: boolean;
}

const MOST_BINS = 60;
const MOST_SINGLE_NUMBERS = 30;
/** Past this, doubles have no room for halves and round steps. */
const ROOMY = 2 ** 48;

/** How many of the ascending values are at most `value`. */
export function countUpTo(sorted: Float64Array, value: number): number {
  let count = countBelow(sorted, value);
  for (let stride = 2 ** 30; stride >= 1; stride /= 2) {
    if (count + stride <= sorted.length && sorted[count + stride - 1] === value) count += stride;
  }
  return count;
}

/** The Freedman-Diaconis rule, but no fewer bins than Sturges' rule gives and no more than can be told apart. */
function binsWanted(sorted: Float64Array, most: number): number {
  const sturges = 33 - Math.clz32(sorted.length);
  const width = (2 * (quantile(sorted, 0.75) - quantile(sorted, 0.25))) / pow(sorted.length, 1 / 3);
  const range = sorted[sorted.length - 1] - sorted[0];
  return Math.min(most, Math.max(sturges, width > 0 ? Math.ceil(range / width) : 2 * sturges));
}

function equalEdges(least: number, greatest: number, bins: number): number[] {
  const width = greatest / bins - least / bins;
  return Array.from({ length: bins + 1 }, (_, i) => (i === bins ? greatest : Math.min(greatest, least + i * width)));
}

/** Multiples of 1, 2 or 5 times a power of ten, made from decimal text so that 0.3 is the 0.3 in a file. */
function roundEdges(least: number, greatest: number, bins: number, wholeNumbers: boolean): number[] {
  const rough = greatest / bins - least / bins;
  const isSingle = wholeNumbers && (rough < 1 || greatest - least < MOST_SINGLE_NUMBERS);
  const [lead, power] = (isSingle ? 1 : rough).toExponential().split('e').map(Number);
  const multiple = lead < 1.4 ? 1 : lead < 3 ? 2 : lead < 7 ? 5 : 10;
  const edgeAt = (index: number) => Number(`${index * multiple}e${power}`) - (wholeNumbers ? 0.5 : 0);
  let index = Math.floor(least / Number(`${multiple}e${power}`));
  if (!(Math.abs(index) < ROOMY)) return equalEdges(least, greatest, bins);
  while (edgeAt(index) > least) index--;
  while (edgeAt(index + 1) <= least) index++;
  const edges = [edgeAt(index)];
  while (edges[edges.length - 1] < greatest) edges.push(edgeAt(++index));
  return edges.every(Number.isFinite) ? edges : equalEdges(least, greatest, bins);
}

/** Of ascending values without gaps. `bins` gives that many from the least to the greatest; otherwise edges are round, and give up to about `most`. */
export function histogram(sorted: Float64Array, bins?: number, most = MOST_BINS): Histogram {
  if (sorted.length === 0) return { edges: [], counts: [], wholeNumbers: false };
  const [least, greatest] = [sorted[0], sorted[sorted.length - 1]];
  const wholeNumbers = !bins && Math.max(-least, greatest) < ROOMY && sorted.every(Number.isInteger);
  const margin = Math.max(0.5, Math.abs(least) / ROOMY);
  const edges =
    least === greatest
      ? [saturated(least - margin), saturated(least + margin)]
      : bins
        ? equalEdges(least, greatest, bins)
        : roundEdges(least, greatest, binsWanted(sorted, most), wholeNumbers);
  const upTo = edges.map((edge, i) => (i === 0 ? 0 : countUpTo(sorted, edge)));
  return { edges, counts: upTo.slice(1).map((count, i) => count - upTo[i]), wholeNumbers };
}

/** A bin in words: "10 to 19". */
export function binLabel(low: number, high: number, wholeNumbers: boolean): string {
  if (wholeNumbers) return high - low === 1 ? whole(low + 0.5) : `${whole(low + 0.5)} to ${whole(high - 0.5)}`;
  const decimals = decimalsFor(high - low, 2);
  return [low, high].map((edge) => rounded(edge, 4, decimals > 12 ? undefined : decimals)).join(' to ');
}
