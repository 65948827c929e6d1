import { defineTask, runAll, type Work } from '../../core/work';
import { blocksOf, takeNumbers } from '../../numeric/indices';
import { indexPoints, neighboursOf } from '../../numeric/neighbours/graph';
import { sampleIndices } from '../../numeric/random';
import { extent, mean, sumBy } from '../../numeric/summary';
import { singleSpace } from './layout';

const NEIGHBOURS = 10;
/** Up to this many points every one is judged. Beyond it a sample is, each against all the others. */
const MOST_JUDGED = 10_000;
const SAMPLED = 2000;
const TILE = 16;
const BLOCK = 250;

const judgedCount = (count: number) => (count > MOST_JUDGED ? SAMPLED : count);

/** Rough nanoseconds. */
export const trustworthinessCost = (count: number, width: number) => judgedCount(count) * count * (0.5 + 0.06 * width);

/** The points in the kernels' memory, centred and scaled to suit single precision. */
function openTiles(columns: Float64Array[]) {
  const [count, width] = [columns[0].length, columns.length];
  const tileCount = Math.ceil(count / TILE);
  const { kernels, arrays } = singleSpace(tileCount * TILE * width, tileCount * TILE);
  const [tiles, squares] = arrays;
  const span = Math.max(...columns.map(extent).map(([least, greatest]) => greatest - least));
  for (const [j, values] of columns.entries()) {
    const centre = mean(values);
    for (let i = 0; i < count; i++)
      tiles[(i - (i % TILE)) * width + j * TILE + (i % TILE)] = (values[i] - centre) / span;
  }
  return {
    measureFrom(point: number) {
      kernels.squaresFromPoint(point, tiles.byteOffset, width, tileCount, squares.byteOffset);
      squares.fill(Infinity, count);
    },
    /** 1 for the nearest other point. Those that tie share the best of their ranks. */
    rankOf: (other: number) => kernels.countUnder(squares.byteOffset, tileCount, squares[other]),
  };
}

const opened = new WeakMap<Float64Array[], ReturnType<typeof openTiles>>();

/** For each judged point, the k + 1 nearest on the map, which include itself unless others coincide with it. */
type Unit = { judged: Int32Array; near: Int32Array };

const rankTask = defineTask('trustworthiness', function* ({ judged, near }: Unit, columns: Float64Array[]) {
  if (!opened.has(columns)) opened.set(columns, openTiles(columns));
  const { measureFrom, rankOf } = opened.get(columns)!;
  const k = near.length / judged.length - 1;
  let [excess, kept] = [0, 0];
  for (const [at, point] of judged.entries()) {
    measureFrom(point);
    const others = near.subarray(at * (k + 1), (at + 1) * (k + 1)).filter((other) => other !== point);
    for (const rank of others.subarray(0, k).map(rankOf)) {
      if (rank > k) excess += rank - k;
      else kept++;
    }
    yield at / judged.length;
  }
  return { excess, kept };
});

/**
 * Venna and Kaski's trustworthiness (2001) of a map of at least three points, and the share of the neighbours on the map
 * that are neighbours in the data. It is defined only for fewer neighbours than half the points.
 */
export async function trustworthinessOf(columns: Float64Array[], axes: Float64Array[], seed: number, work: Work) {
  const count = axes[0].length;
  const k = Math.min(NEIGHBOURS, Math.ceil(count / 2) - 1);
  const judged = sampleIndices(count, judgedCount(count), seed);
  const [indexing, searching, ranking] = work.split([1, 2, 10]);
  const places = axes.map((axis) => takeNumbers(axis, judged));
  const { points } = await neighboursOf(await indexPoints(axes, k + 1, indexing), places, searching);
  const units = blocksOf(judged.length, BLOCK).map(([start, end]) => ({
    judged: judged.slice(start, end),
    near: points.slice(start * (k + 1), end * (k + 1)),
  }));
  const cost = trustworthinessCost(count, columns.length);
  const parts = await runAll(ranking, rankTask, { units, count: units.length, shared: columns, cost });
  const pairs = judged.length * k;
  return {
    trustworthiness: 1 - (2 * sumBy(parts, ({ excess }) => excess)) / (pairs * (2 * count - 3 * k - 1)),
    neighboursKept: sumBy(parts, ({ kept }) => kept) / pairs,
    judgedNeighbours: k,
    judgedPoints: judged.length,
  };
}
