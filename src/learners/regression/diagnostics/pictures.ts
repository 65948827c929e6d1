import { defineTask } from '../../../core/work';
import { boxPlot } from '../../../numeric/box';
import { evenlySpaced } from '../../../numeric/density';
import { histogram } from '../../../numeric/histogram';
import { countBelow, indicesWhere, takeNumbers } from '../../../numeric/indices';
import { loess } from '../../../numeric/loess';
import { normalQq } from '../../../numeric/qq';
import { scramble } from '../../../numeric/random';
import { ascendingOrder } from '../../../numeric/sort';
import { orNull } from '../../../numeric/summary';
import { MOST_POINTS, pick, thin } from '../../../numeric/thin';
import type { CategoryColumn } from '../../../table/column';
import type { Frame, Variable } from '../../../table/frame';
import { asCategory, commonestCodes, levelCounts } from '../../../table/levels';
import type { Influence } from './influence';

const MOST_INPUTS = 48;
const MOST_LEVELS = 12;
const MOST_SMOOTHED = 5000;
const FEW_VALUES = 4;
const MOST_NAMED = 10;

/** The first of the inputs that the model uses, and how many there are. */
export function inputsToDraw({ inputs, terms }: Frame) {
  const used = new Set(terms.flat());
  return { shown: inputs.filter((_, at) => used.has(at)).slice(0, MOST_INPUTS), total: used.size };
}

export const levelsToDraw = (input: CategoryColumn) =>
  Array.from(commonestCodes(levelCounts(input), MOST_LEVELS).toSorted());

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
  const seen = new Set<number>();
  return input.values.some((value) => seen.add(value).size > FEW_VALUES) ? input : asCategory(input);
}

/** The points with a loess curve. That is fitted to an even sample, as the drawn points favour outliers. */
function smoothed(x: Float64Array, y: Float64Array, rowNumbers: Int32Array, most?: number) {
  const oneIn = Math.ceil(x.length / MOST_SMOOTHED);
  const sample = indicesWhere(x.length, (row) => scramble(row + 1) % oneIn === 0 && Number.isFinite(y[row]));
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
  inputs: { shown: Variable[]; total: number };
  fitted: Float64Array;
  residuals: Float64Array;
  influence: Influence;
  rowNumbers: Int32Array;
}

export const drawResiduals = defineTask('linear.pictures', function* (unit: Residuals) {
  const { inputs, fitted, residuals, influence, rowNumbers } = unit;
  const order = ascendingOrder(residuals);
  const boxesBy = (input: CategoryColumn) =>
    levelsToDraw(input).map((code) => {
      const rows = order.filter((row) => input.codes[row] === code);
      return { level: input.levels[code], ...boxPlot(takeNumbers(residuals, rows), (at) => rowNumbers[rows[at]], 40) };
    });
  const most = Math.min(MOST_POINTS, (4 * MOST_POINTS) / inputs.shown.length);
  const byInput = [];
  for (const input of inputs.shown.map(asDrawn)) {
    const { name } = input;
    byInput.push(
      input.type === 'number'
        ? { name, points: smoothed(input.values, residuals, rowNumbers, most) }
        : { name, boxes: boxesBy(input), levelCount: input.levels.length },
    );
    yield byInput.length / (inputs.shown.length + 10);
  }

  const standardized = influence.standardizedResiduals;
  const ranked = ascendingOrder(standardized);
  const roots = standardized.map((value) => Math.sqrt(Math.abs(value)));
  yield;
  return {
    histogram: histogram(takeNumbers(residuals, order)),
    qq: normalQq(takeNumbers(standardized, ranked), (rank) => rowNumbers[ranked[rank]]),
    byFitted: smoothed(fitted, residuals, rowNumbers),
    scaleLocation: smoothed(fitted, roots, rowNumbers),
    byInput,
    inputCount: inputs.total,
    influence: influencePictures(influence, rowNumbers),
  };
});
