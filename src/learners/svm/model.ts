import { defineTask, type Running, type Work } from '../../core/work';
import { blocksOf, indicesWhere, sequence, takeCodes } from '../../numeric/indices';
import { kernelSpace } from '../../numeric/kernels';
import { sumBy } from '../../numeric/summary';
import { INTERCEPT, fillColumn } from '../../table/design';
import { frameRange, type Frame } from '../../table/frame';
import { predictInBlocks } from '../blocks';
import type { Encoding } from '../network/encode';
import type { Prediction } from '../prediction';
import type { OddsModel } from '../regression/classes';
import type { Combination } from '../regression/linear-predictor';
import { layTiles, pointsOf, singlesIn, startOf, takePoints, tiled, weightedSum, type Points } from './points';
import { chanceAt, couplingOf, type Sigmoid } from './probabilities';
import { CACHED_ROWS, kernelCost } from './solve';

/** One solved problem. Its `slope` and `intercept` give a number in the target's units, or a pair's log odds. */
export interface Machine extends Sigmoid {
  /** The support vectors, ascending. */
  rows: Int32Array;
  coefficients: Float64Array;
  bias: number;
}

/** What a model knows before its machines. */
export interface Setting {
  axes: Encoding['inputs'];
  /** Without it the kernel is linear. */
  gamma?: number;
  /** The classes that have rows. There is a machine for each pair of them. */
  present: number[];
  /** 0 for a number. */
  classCount: number;
}

type Radial = { vectors: Points; count: number; machines: Machine[] };
type Linear = { machines: (Sigmoid & { weights: Float64Array; bias: number })[] };

export type SvmModel = Setting & (Radial | Linear);

/** The rows that are a support vector of any machine. */
export function supportOf(machines: readonly Pick<Machine, 'rows'>[], rowCount: number): Int32Array {
  const isUsed = new Uint8Array(rowCount);
  for (const { rows } of machines) for (const row of rows) isUsed[row] = 1;
  return indicesWhere(rowCount, (row) => isUsed[row]);
}

/** Keeps only the support vectors, or for a linear kernel only the weights that they add up to. */
export function modelOf(setting: Setting, machines: Machine[], points: Points): SvmModel {
  if (setting.gamma === undefined) {
    const collapsed = machines.map(({ rows, coefficients, ...line }) => ({
      ...line,
      weights: weightedSum(points, rows, coefficients),
    }));
    return { ...setting, machines: collapsed };
  }
  const places = new Int32Array(points.values.length / points.width);
  const support = supportOf(machines, places.length);
  support.forEach((row, place) => (places[row] = place));
  return {
    ...setting,
    vectors: takePoints(points, support),
    count: support.length,
    machines: machines.map((machine) => ({ ...machine, rows: takeCodes(places, machine.rows) })),
  };
}

/** Gives each machine's values on up to `CACHED_ROWS` rows. They last until the next call. */
type Decider = (block: Frame) => Running<Float64Array[]>;

/** A vector's kernel values are computed once, for all the machines that have it. */
function radialDecider({ axes, gamma, vectors, count, machines }: Setting & Radial): Decider {
  const { width } = vectors;
  const lengths = [tiled(count) * width, CACHED_ROWS * width, CACHED_ROWS].map((singles) => singles / 2);
  const { kernels, arrays } = kernelSpace(...lengths, ...machines.map(() => CACHED_ROWS));
  const [vectorTiles, tiles, values, ...sums] = arrays;
  layTiles(singlesIn(vectorTiles), vectors, sequence(count));
  const uses = Array.from({ length: count }, () => [] as { to: number; coefficient: number }[]);
  machines.forEach(({ rows, coefficients }, at) =>
    rows.forEach((row, place) => uses[row].push({ to: sums[at].byteOffset, coefficient: coefficients[place] })),
  );
  const [first, block, out] = [vectorTiles.byteOffset, tiles.byteOffset, values.byteOffset];
  function addVectors(start: number, end: number, length: number) {
    for (let vector = start; vector < end; vector++) {
      kernels.gaussianRow(first + 4 * startOf(vector, width), block, width, length, gamma!, out);
      for (const { to, coefficient } of uses[vector]) kernels.addSingles(to, out, coefficient, length);
    }
  }
  return function* (frame) {
    layTiles(singlesIn(tiles), yield* pointsOf(frame, axes), sequence(frame.rowCount));
    machines.forEach(({ bias }, at) => sums[at].fill(bias));
    for (const [start, end] of blocksOf(count, 2048)) {
      addVectors(start, end, tiled(frame.rowCount));
      yield;
    }
    return sums;
  };
}

function linearDecider({ axes, machines }: Setting & Linear): Decider {
  const { kernels, arrays } = kernelSpace(CACHED_ROWS, ...machines.map(() => CACHED_ROWS));
  const [values, ...sums] = arrays;
  return function* (frame) {
    machines.forEach(({ bias }, at) => sums[at].fill(bias));
    for (const [j, { column, centre, spread }] of axes.entries()) {
      fillColumn(frame, column, 0, frame.rowCount, values, 0, centre);
      machines.forEach(({ weights }, at) =>
        kernels.addMultiple(sums[at].byteOffset, values.byteOffset, weights[j] / spread, 8 * CACHED_ROWS),
      );
      yield;
    }
    return sums;
  };
}

/** Hands `take` each machine's values, a block of rows at a time. */
export function* decideBlocks(
  frame: Frame,
  model: SvmModel,
  take: (decisions: Float64Array[], start: number, end: number) => void,
): Running<void> {
  const decide = 'vectors' in model ? radialDecider(model) : linearDecider(model);
  for (const [start, end] of blocksOf(frame.rowCount, CACHED_ROWS)) {
    take(yield* decide(frameRange(frame, start, end)), start, end);
    yield end / frame.rowCount;
  }
}

const predictBlock = defineTask('svm.predict', function* (frame: Frame, model: SvmModel): Running<Prediction> {
  const { machines, present, classCount } = model;
  const prediction = Array.from({ length: classCount || 1 }, () => new Float64Array(frame.rowCount));
  const couple = couplingOf(present.length);
  const chances = new Float64Array(machines.length);
  function predictRow(decisions: Float64Array[], at: number, row: number) {
    if (classCount === 0) {
      prediction[0][row] = machines[0].intercept + machines[0].slope * decisions[0][at];
      return;
    }
    for (let pair = 0; pair < machines.length; pair++) chances[pair] = chanceAt(machines[pair], decisions[pair][at]);
    const shares = present.length === 2 ? [chances[0], 1 - chances[0]] : couple(chances);
    for (let k = 0; k < present.length; k++) prediction[present[k]][row] = shares[k];
  }
  yield* decideBlocks(frame, model, (decisions, start, end) => {
    for (let row = start; row < end; row++) predictRow(decisions, row - start, row);
  });
  return prediction;
});

export function predictBySvm(model: SvmModel, frame: Frame, work: Work): Promise<Prediction> {
  const { machines, axes, present } = model;
  const deciding =
    'vectors' in model
      ? model.count * kernelCost(axes.length) + sumBy(model.machines, ({ rows }) => rows.length) / 3
      : machines.length * axes.length;
  const perRow = 10 * axes.length + deciding + machines.length * (40 + present.length);
  const blockRows = CACHED_ROWS * Math.max(4, Math.ceil(2e7 / perRow / CACHED_ROWS));
  const outputs = model.classCount || 1;
  return predictInBlocks(predictBlock, model, frame, { outputs, blockRows, cost: perRow * frame.rowCount }, work);
}

/** A linear kernel's model of a number or of two classes, as the regression that predicts the same. */
export function asRegression(model: SvmModel): Combination | OddsModel | undefined {
  if ('vectors' in model || model.machines.length !== 1) return undefined;
  const { axes, present, classCount } = model;
  const [{ weights, bias, slope, intercept }] = model.machines;
  const slopes = axes.map(({ spread }, j) => (slope * weights[j]) / spread);
  const constant = slopes.reduce((rest, each, j) => rest - each * axes[j].centre, intercept + slope * bias);
  const design = [{ name: INTERCEPT, term: -1, parts: [] }, ...axes.map(({ column }) => column)];
  const coefficients = Float64Array.from([constant, ...slopes]);
  return classCount
    ? { design, coefficients: [coefficients], classCount, modelled: [present[0]], reference: present[1] }
    : { design, coefficients };
}
