import type { Prediction } from '../../learners/prediction';
import { decide } from '../../metrics/classes';
import { ALWAYS_TRAIN, stratifiedHoldout } from '../../metrics/splits';
import { indicesWhere } from '../../numeric/indices';
import { randomStream } from '../../numeric/random';
import { numberColumn, type NumberColumn } from '../../table/column';
import type { Frame } from '../../table/frame';
import { lacking, type AxisRange, type WatchedPoints } from './stage';

/** A rectangle of the plane in which one class is predicted. */
export interface Region {
  x: AxisRange;
  y: AxisRange;
  code: number;
  /** The probability of that class. */
  share: number;
}

const TEST_SHARE = 0.5;
const LEAST_TO_SPLIT = 6;

export const planeFrameOf = (inputs: NumberColumn[], rowCount: number): Frame => ({
  rowCount,
  inputs,
  terms: inputs.map((_, input) => [input]),
  intercept: true,
});

/** Every crossing of the places across and up, a row at a time. */
export function surfaceGridOf({ x, y }: WatchedPoints, across: number[], up: number[]): Frame {
  const xs = Float64Array.from(up.flatMap(() => across));
  const ys = Float64Array.from(up.flatMap((value) => across.map(() => value)));
  return planeFrameOf([numberColumn(x.name, xs), numberColumn(y.name, ys)], xs.length);
}

export function classTraining(stage: WatchedPoints) {
  const { x, y, classes, rowNumbers } = stage;
  if (classes!.levels.length < 2) throw lacking(stage, 'points of at least two classes');
  return { ...planeFrameOf([x, y], rowNumbers.length), target: classes!, rowNumbers };
}

export const classesFrom = (prediction: Prediction) => decide(prediction, { classes: [], positive: 1, cutoff: 0.5 });

export const mistakesOf = (prediction: Prediction, { codes }: { codes: Int32Array }) => {
  const decided = classesFrom(prediction);
  return indicesWhere(codes.length, (row) => decided[row] !== codes[row]);
};

/** Holds half of the points out, evenly from any classes. */
export function holdOut(stage: WatchedPoints, seed: number, classes?: WatchedPoints['classes']) {
  const count = stage.rowNumbers.length;
  if (count < LEAST_TO_SPLIT) throw lacking(stage, `at least ${LEAST_TO_SPLIT} points`);
  const strata = { strata: classes?.codes ?? new Int32Array(count), strataCount: classes?.levels.length ?? 1 };
  const folds = stratifiedHoldout(strata, Math.round(TEST_SHARE * count), randomStream(seed));
  const isTest = Array.from(folds, (fold) => fold !== ALWAYS_TRAIN);
  return { isTest, kept: indicesWhere(count, (row) => !isTest[row]) };
}

/** The mean of a loss over the training points, and over the test points. */
export function meanLosses(isTest: boolean[], lossOf: (row: number) => number) {
  const [training, test] = [false, true].map((wanted) => {
    const rows = indicesWhere(isTest.length, (row) => isTest[row] === wanted);
    return rows.reduce((sum, row) => sum + lossOf(row), 0) / rows.length;
  });
  return { training, test };
}
