import { defineTask, runOne, shareOf, type Work } from '../../core/work';
import { flipped } from '../../maps/axes';
import { trustworthinessOf } from '../../maps/embedding/trustworthiness';
import { EARLY_ITERATIONS } from '../../maps/embedding/tsne';
import { takeCodes, takeNumbers } from '../../numeric/indices';
import { neighbourGraph, type Neighbours } from '../../numeric/neighbours/graph';
import { randomStream } from '../../numeric/random';
import { extent } from '../../numeric/summary';
import { numberColumn, takeColumn } from '../../table/column';
import { asCategory } from '../../table/levels';
import { columnNamed, rowCountOf, takeRows, type Table } from '../../table/table';
import { layoutOf, LEAST_MAPPED, openPoints, planFor, principalStart, stateIn } from '../map/embedding/fit';
import type { EmbeddingOptions } from '../map/embedding/options';
import { chooseClasses } from './choose';
import { columnsBeside } from './map';
import type { WatchOptions } from './options';
import { ORDINARY } from './ordinary';
import {
  classColumn,
  lacking,
  pointClassesOf,
  rangeOf,
  rowsToWatch,
  sampleNotes,
  squared,
  thinnedSteps,
  type WatchedPoints,
} from './stage';

interface Unit {
  columns: Float64Array[];
  graph: Neighbours;
  options: EmbeddingOptions;
  startsAtRandom: boolean;
}

const recordTask = defineTask('watch/tsne', function* ({ columns, graph, options, startsAtRandom }: Unit) {
  const random = randomStream(options.seed, 1);
  const start = startsAtRandom
    ? [0, 1].map(() => columns[0].map(() => random.uniform() - 0.5))
    : yield* principalStart(columns);
  // Most happens as each of the two phases begins.
  const { passes } = planFor(options, columns[0].length);
  const later = thinnedSteps(passes - EARLY_ITERATIONS + 1).map((step) => EARLY_ITERATIONS + step);
  const kept = new Set([...thinnedSteps(EARLY_ITERATIONS + 1), ...later]);
  const frames: { iteration: number; divergence: number; axes: Float64Array[] }[] = [];
  for (const yielded of layoutOf(graph, start, options)) {
    const state = stateIn(yielded)?.();
    if (state && kept.has(state.iteration))
      frames.push({ iteration: state.iteration, divergence: state.divergence!(), axes: state.axes });
    yield shareOf(yielded);
  }
  return frames;
});

/** The middle of each axis, and the longer one's length. */
function boxOf(axes: Float64Array[]) {
  const ends = axes.map(extent);
  return {
    middles: ends.map(([low, high]) => (low + high) / 2),
    side: Math.max(...ends.map(([low, high]) => high - low)),
  };
}

async function recordOn(table: Table, options: EmbeddingOptions, { start }: WatchOptions, work: Work) {
  const [opening, searching, settling, judging] = work.split([1, 1, 10, 1]);
  const { columns, placeOf, rows, space, notes } = await openPoints(table, options, opening);
  const { k, cost } = planFor(options, columns[0].length);
  const { graph } = await neighbourGraph(columns, k, searching);
  const frames = await runOne(
    settling,
    recordTask,
    { columns, graph, options, startsAtRandom: start === 'random' },
    3 * cost,
  );
  const last = frames.at(-1)!;
  const { trustworthiness } = await trustworthinessOf(columns, last.axes, options.seed, judging);
  const shown = (axes: Float64Array[]) => flipped(axes, options.flip).map((axis) => takeNumbers(axis, placeOf));
  const axes = shown(last.axes);
  const picture = boxOf(axes);
  // The map grows many thousandfold, so each step is drawn at the size of the last.
  const iterations = frames.map((frame) => {
    const own = shown(frame.axes);
    const { middles, side } = boxOf(own);
    const zoom = picture.side / (side || 1);
    return {
      ...frame,
      axes: own.map((axis, j) => axis.map((value) => picture.middles[j] + zoom * (value - middles[j]))),
    };
  });
  return {
    rows,
    measured: space.axes.map(({ name }) => name),
    notes,
    x: numberColumn('t-SNE 1', axes[0]),
    y: numberColumn('t-SNE 2', axes[1]),
    ranges: squared([rangeOf(axes[0]), rangeOf(axes[1])]),
    outcome: { points: Array.from(axes[0], (x, i) => [x, axes[1][i]]), divergence: last.divergence, trustworthiness },
    film: { iterations, trustworthiness },
  };
}

/** Maps painted points, which shows what t-SNE does to shapes that are known. */
export async function recordPaintedTsne(stage: WatchedPoints, options: WatchOptions, work: Work) {
  const { x, y, rowNumbers } = stage;
  if (rowNumbers.length < LEAST_MAPPED) throw lacking(stage, `at least ${LEAST_MAPPED} points`);
  const asked = { ...ORDINARY.tsne(options), columns: [x.name, y.name], standardize: false };
  const { rows: _, measured: __, ...recording } = await recordOn({ columns: [x, y], rowNumbers }, asked, options, work);
  return recording;
}

export async function recordTableTsne(table: Table, options: WatchOptions, work: Work) {
  const classes = options.classes ?? chooseClasses(table);
  if (classes !== undefined) classColumn(table, classes);
  const columns = options.columns ?? (options.from === undefined ? columnsBeside(table, classes) : undefined);
  const sample = rowsToWatch(rowCountOf(table), options);
  const watched = takeRows(table, sample);
  const { rows, notes, ...recording } = await recordOn(watched, { ...ORDINARY.tsne(options), columns }, options, work);
  const inTable = takeCodes(sample, rows);
  return {
    ...recording,
    classes:
      classes === undefined ? undefined : pointClassesOf(asCategory(takeColumn(columnNamed(table, classes), inTable))),
    rowNumbers: takeCodes(table.rowNumbers, inTable),
    isPainted: false,
    isSampled: sample.length < rowCountOf(table),
    notes: [...sampleNotes(sample.length, rowCountOf(table)), ...notes],
  };
}
