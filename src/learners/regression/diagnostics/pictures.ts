import { defineTask, runAll, runOne, type Work } from '../../../core/work';
import { boxPlot } from '../../../numeric/box';
import { evenlySpaced } from '../../../numeric/density';
import { histogram } from '../../../numeric/histogram';
import { countBelow, indicesWhere, takeNumbers } from '../../../numeric/indices';
import { loess } from '../../../numeric/loess';
import { normalQq } from '../../../numeric/qq';
import { ascendingOrder, sortedPresent } from '../../../numeric/sort';
import { orNull } from '../../../numeric/summary';
import { evenSample, MOST_POINTS, pick, thin } from '../../../numeric/thin';
import type { CategoryColumn } from '../../../table/column';
import { distinctUpTo } from '../../../table/distinct';
import type { Frame, Training, Variable } from '../../../table/frame';
import { asCategory, commonestCodes, levelCounts } from '../../../table/levels';
import type { Influence } from './influence';

const MOST_INPUTS = 48;
const FEWEST_POINTS = 200;
const MOST_LEVELS = 12;
const MOST_SMOOTHED = 2500;
const FEW_VALUES = 4;
const MOST_NAMED = 10;

/** The first of the inputs that the model uses, and how many there are. */
export function inputsToDraw({ inputs, terms }: Frame) {
  const used = new Set(terms.flat());
  return { shown: inputs.filter((_, at) => used.has(at)).slice(0, MOST_INPUTS), total: used.size };
}

export const levelsToDraw = (input: CategoryColumn) => Array.from(commonestCodes(levelCounts(input), MOST_LEVELS));

function scatter(x: Float64Array, y: Float64Array, rowNumbers: Int32Array, most?: number) {
  const { shown, total } = thin([x, y], most);
  return { x: pick(x, shown), y: pick(y, shown), rows: pick(rowNumbers, shown), total };
}

/** Observed values, about evenly spaced. In a gap between clumps of values a local parabola swings wildly. */
function placesAmong(sorted: Float64Array): number[] {
  const even = evenlySpaced(sorted[0], sorted.at(-1)!, 40);
  return [...new Set(even.map((place) => sorted[Math.min(sorted.length - 1, countBelow(sorted, place))]))];
}

/** A number with very few values, such as 0 and 1, is better seen as boxes than as stripes of points. */
function asDrawn(input: Variable): Variable {
  if (input.type === 'category' || input.isDate) return input;
  return distinctUpTo(input, FEW_VALUES) > FEW_VALUES ? input : asCategory(input);
}

/** The points with a loess curve. That is fitted to an even sample, as the drawn points favour outliers. */
function smoothed(x: Float64Array, y: Float64Array, rowNumbers: Int32Array, most?: number) {
  const sample = evenSample(x.length, MOST_SMOOTHED).filter((row) => Number.isFinite(y[row]));
  const [sampleX, sampleY] = [takeNumbers(x, sample), takeNumbers(y, sample)];
  const places = sample.length >= 10 ? placesAmong(sampleX.toSorted()) : [];
  const trend = { x: places, y: loess(sampleX, sampleY, 0.75, places).map(orNull) };
  return { ...scatter(x, y, rowNumbers, most), trend };
}

export type Scatter = ReturnType<typeof scatter> & Partial<ReturnType<typeof smoothed>>;

/** Leverage and Cook's distance, with the rows that move the fit most. */
export function influencePictures(influence: Influence, rowNumbers: Int32Array) {
  const { leverage, standardizedResiduals, cooksDistance } = influence;
  const strongest = ascendingOrder(cooksDistance).subarray(-MOST_NAMED).toReversed();
  return {
    leverage: scatter(leverage, standardizedResiduals, rowNumbers),
    cooks: scatter(Float64Array.from(rowNumbers), cooksDistance, rowNumbers),
    /** Rows with a leverage of 1, which no picture can show. */
    pinned: pick(
      rowNumbers,
      indicesWhere(leverage.length, (row) => leverage[row] === 1),
    ),
    influential: Array.from(strongest, (row) => ({
      row: rowNumbers[row],
      cooksDistance: cooksDistance[row],
      leverage: leverage[row],
      standardizedResidual: standardizedResiduals[row],
    })),
  };
}

export type InfluencePictures = ReturnType<typeof influencePictures>;

interface Residuals {
  residuals: Float64Array;
  rowNumbers: Int32Array;
}

/** A worker sorts the residuals once for all its inputs. */
const orders = new WeakMap<Float64Array, Int32Array>();

/** The residuals against one input: points for a number, and boxes for a category. */
function againstInput(input: Variable, { residuals, rowNumbers }: Residuals, most: number) {
  const { name } = input;
  if (input.type === 'number') return { name, points: smoothed(input.values, residuals, rowNumbers, most) };
  const { codes, levels } = input;
  if (!orders.has(residuals)) orders.set(residuals, ascendingOrder(residuals));
  const boxes = levelsToDraw(input).map((code) => {
    const rows = orders.get(residuals)!.filter((row) => codes[row] === code);
    return { level: levels[code], ...boxPlot(takeNumbers(residuals, rows), (at) => rowNumbers[rows[at]], 40) };
  });
  return { name, boxes, levelCount: levels.length };
}

const inputTask = defineTask('linear.input-picture', (input: Variable, shared: Residuals & { most: number }) =>
  againstInput(asDrawn(input), shared, shared.most),
);

const overallTask = defineTask(
  'linear.pictures',
  function* (unit: Residuals & { fitted: Float64Array; influence: Influence }) {
    const { fitted, residuals, influence, rowNumbers } = unit;
    const standardized = influence.standardizedResiduals;
    const ranked = ascendingOrder(standardized);
    const roots = standardized.map((value) => Math.sqrt(Math.abs(value)));
    yield;
    return {
      histogram: histogram(sortedPresent(residuals)),
      qq: normalQq(takeNumbers(standardized, ranked), (rank) => rowNumbers[ranked[rank]]),
      byFitted: smoothed(fitted, residuals, rowNumbers),
      scaleLocation: smoothed(fitted, roots, rowNumbers),
      influence: influencePictures(influence, rowNumbers),
    };
  },
);

export async function drawResiduals(
  training: Training,
  fitted: Float64Array,
  residuals: Float64Array,
  influence: Influence,
  work: Work,
) {
  const { rowCount, rowNumbers } = training;
  const { shown, total } = inputsToDraw(training);
  const [overallWork, inputWork] = work.split([10, shown.length]);
  const shared = {
    residuals,
    rowNumbers,
    most: Math.min(MOST_POINTS, Math.max(FEWEST_POINTS, (2 * MOST_POINTS) / shown.length)),
  };
  const [overall, byInput] = await Promise.all([
    runOne(overallWork, overallTask, { fitted, residuals, influence, rowNumbers }, 500 * rowCount),
    runAll(inputWork, inputTask, {
      units: shown,
      count: shown.length,
      shared,
      cost: shown.length * (20 * rowCount + 1000 * Math.min(rowCount, MOST_SMOOTHED)),
    }),
  ]);
  return { ...overall, byInput, inputCount: total };
}
