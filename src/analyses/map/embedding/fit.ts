import { withoutCopies } from '../../../clusters/copies';
import { openSpace, spaceColumnsOf } from '../../../clusters/space';
import { checkLimit, LIMITS } from '../../../core/limits';
import { Problem } from '../../../core/problem';
import { counted, rounded, whole } from '../../../core/words';
import { defineTask, runOne, shareOf, type Running, type Sharing, type Work } from '../../../core/work';
import type { LayoutState } from '../../../maps/embedding/layout';
import { trustworthinessCost } from '../../../maps/embedding/trustworthiness';
import { EARLY_ITERATIONS, tsneLayout } from '../../../maps/embedding/tsne';
import { umapLayout } from '../../../maps/embedding/umap';
import { flipped } from '../../../maps/axes';
import { componentsCost, principalComponents, projectRows } from '../../../maps/pca';
import { takeCodes } from '../../../numeric/indices';
import {
  approximationNotes,
  checkGraphSize,
  graphCost,
  neighbourGraph,
  type Neighbours,
} from '../../../numeric/neighbours/graph';
import { evenSample, pick } from '../../../numeric/thin';
import { rowCountOf, type Table } from '../../../table/table';
import { draw } from '../drawing';
import { EMBEDDING_TITLES, type EmbeddingOptions } from './options';

export const LEAST_MAPPED = 4;
/** Few enough for the page to draw several times a second. */
const LIVE_POINTS = 1200;

/** What the options come to for so many points: the neighbours of each, the passes, and rough nanoseconds for them. */
export function planFor(options: EmbeddingOptions, count: number) {
  const among = `With ${counted(count, 'different row')},`;
  if (options.kind === 'tsne') {
    const perplexity = Math.min(options.perplexity, Math.max(1.5, (count - 1) / 3));
    const k = Math.min(count - 1, Math.round(3 * perplexity));
    const passes = EARLY_ITERATIONS + options.iterations;
    const notes =
      perplexity < options.perplexity ? [`${among} the perplexity is lowered to ${rounded(perplexity, 3)}.`] : [];
    return { k, perplexity, passes, notes, cost: count * passes * (150 + 1.3 * k) };
  }
  const k = Math.min(count, options.neighbours) - 1;
  const passes = options.epochs ?? (count > 10_000 ? 200 : 500);
  const notes =
    k + 1 < options.neighbours ? [`${among} each is linked to ${whole(k + 1)}, not ${whole(options.neighbours)}.`] : [];
  return { k, passes, notes, cost: count * passes * (80 + 2 * k) };
}

/** Rough nanoseconds of waiting. It refuses a map that is past a limit. */
export function embeddingCost(table: Table, options: EmbeddingOptions, shared: Sharing = (cost) => cost): number {
  const [rows, width] = [rowCountOf(table), spaceColumnsOf(table, options).length];
  const { k, cost } = planFor(options, Math.max(LEAST_MAPPED, rows));
  checkGraphSize(EMBEDDING_TITLES[options.kind], rows, k);
  const say = (amount: string) => `There are ${amount} cells to map`;
  checkLimit(rows * width, LIMITS.clusteredCells, say, 'Choose fewer columns or rows');
  return cost + componentsCost(rows, width) + shared(graphCost(rows, width, k) + trustworthinessCost(rows, width));
}

/** The first two principal components, from which both maps start. */
export function* principalStart(columns: Float64Array[]) {
  return projectRows(yield* principalComponents(columns, 2), columns, 2);
}

export function layoutOf(
  graph: Neighbours,
  start: Float64Array[],
  options: EmbeddingOptions,
): Running<{ axes: Float64Array[]; divergence?: number }> {
  const plan = planFor(options, start[0].length);
  return options.kind === 'tsne'
    ? tsneLayout(graph, start, { ...options, perplexity: plan.perplexity! })
    : umapLayout(graph, start, { ...options, epochs: plan.passes });
}

/** The way to take the state that a layout offers as it yields, if it offers one. */
export const stateIn = (yielded: Parameters<typeof shareOf>[0]) =>
  typeof yielded === 'object' && 'state' in yielded ? (yielded.state as () => LayoutState) : undefined;

type Picture = Omit<Awaited<ReturnType<typeof draw>>, 'notes'> & { colour?: string };

/** A map that is still moving. */
export interface SettlingMap extends Picture, Pick<LayoutState, 'iteration' | 'iterations'> {
  kind: 'settling-map';
}

interface Unit {
  columns: Float64Array[];
  graph: Neighbours;
  options: EmbeddingOptions;
  /** Some of the points, with all that draws them but their places. */
  live?: { points: Int32Array; picture: Picture };
}

const layoutTask = defineTask('embedding/layout', function* ({ columns, graph, options, live }: Unit) {
  const running = layoutOf(graph, yield* principalStart(columns), options);
  for (let step = running.next(); ; step = running.next()) {
    if (step.done) return step.value;
    const [state, share] = [stateIn(step.value), shareOf(step.value)];
    if (!state || !live) {
      yield share;
      continue;
    }
    const snapshot = (): SettlingMap => {
      const { axes, iteration, iterations } = state();
      const coordinates = flipped(axes, options.flip).map((axis) => pick(axis, live.points));
      const cloud = { ...live.picture.cloud, coordinates };
      return { ...live.picture, kind: 'settling-map', iteration, iterations, cloud };
    };
    yield { share: share!, snapshot };
  }
});

async function livePicture(table: Table, rows: Int32Array, placeOf: Int32Array, options: EmbeddingOptions, work: Work) {
  const items = evenSample(rows.length, LIVE_POINTS);
  const unplaced = [0, 1].map(() => new Float64Array(items.length));
  const { cloud, colours } = await draw(table, { rows: takeCodes(rows, items) }, unplaced, options, work);
  const picture = { cloud: { ...cloud, total: rows.length }, colours, colour: options.colour };
  return { points: takeCodes(placeOf, items), picture };
}

/** A table's rows in their space, and the different points among them, which are what is mapped. */
export async function openPoints(table: Table, options: EmbeddingOptions, work: Work) {
  const [opening, merging] = work.split([1, 1]);
  const { points, ...open } = await openSpace(
    table,
    { columns: options.columns, standardize: options.standardize },
    opening,
  );
  const { distinct, placeOf } = await withoutCopies(points, merging);
  if (distinct.count < LEAST_MAPPED)
    throw new Problem(
      `${EMBEDDING_TITLES[options.kind]} needs ${LEAST_MAPPED} different rows, and there are ${distinct.count}. Choose more columns, or draw a scatter plot.`,
    );
  const copies = points.count - distinct.count;
  const notes = [
    ...open.notes,
    ...(copies
      ? [`${counted(copies, 'row repeats', 'rows repeat')} another in these columns, and copies share one place.`]
      : []),
    ...planFor(options, distinct.count).notes,
  ];
  return { ...open, notes, columns: distinct.coordinates, placeOf };
}

/** `axes` run alongside `columns`, and `placeOf` leads to them from `rows`. */
export async function fitEmbedding(table: Table, options: EmbeddingOptions, work: Work) {
  embeddingCost(table, options);
  const [opening, drawing, searching, settling] = work.split([1, 1, 20, options.kind === 'tsne' ? 80 : 30]);
  const open = await openPoints(table, options, opening);
  const { columns, rows, placeOf } = open;
  const { k, cost, passes } = planFor(options, columns[0].length);
  const { index, graph } = await neighbourGraph(columns, k, searching);
  const live = work.isWatched() ? await livePicture(table, rows, placeOf, options, drawing) : undefined;
  const layout = await runOne(settling, layoutTask, { columns, graph, options, live }, cost);
  return { ...open, ...layout, passes, notes: [...open.notes, ...approximationNotes(index)] };
}
