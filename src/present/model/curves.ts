import type { ClassScores } from '../../metrics/catalog';
import type { RankingCurve } from '../../metrics/curves';
import { figure, type Axis, type Colour, type Figure, type Mark } from '../figure';
import type { ClassScoring } from './confusion';

/** One line on each chart: a model, or one class of a model against the rest. */
export interface CurveSeries {
  name?: string;
  colour?: Colour;
  curve: RankingCurve;
  scores?: ClassScores;
  bestCutoff?: { cutoff: number; profit: number };
}

/** An operating point: the true and false positives at one cut-off, and the rows of each class. */
export interface OperatingPoint {
  cutoff: number;
  hits: number;
  falseAlarms: number;
  positives: number;
  negatives: number;
}

export const sidesOf = ({ positives, negatives }: RankingCurve) => ({
  positives: positives.at(-1)!,
  negatives: negatives.at(-1)!,
});

/** The quantities that the charts set against each other. */
export const cutoffOf = ({ cutoff }: OperatingPoint) => cutoff;
export const truePositiveRate = ({ hits, positives }: OperatingPoint) => hits / positives;
export const falsePositiveRate = ({ falseAlarms, negatives }: OperatingPoint) => falseAlarms / negatives;
export const response = ({ hits, falseAlarms }: OperatingPoint) => hits / (hits + falseAlarms);
export const depth = (call: OperatingPoint) => (call.hits + call.falseAlarms) / (call.positives + call.negatives);
export const lift = (call: OperatingPoint) => truePositiveRate(call) / depth(call);

export const shareAxis = (title: string): Axis => ({ title, format: 'percent', range: [-0.02, 1.02] });

export const guide = (name: string, x: number[], y: number[]): Mark => ({
  type: 'line',
  name,
  x,
  y,
  colour: 'muted',
  dashed: true,
});

/**
 * The operating points along a curve. Against the cut-off they are a staircase, as nothing changes between two scores.
 */
function operatingPoints(curve: RankingCurve, asStairs: boolean): OperatingPoint[] {
  const { scores, positives, negatives } = curve;
  const all = sidesOf(curve);
  // Spelled out, as spreading thousands of objects would hold up the page.
  const callAt = (step: number, cutoff: number): OperatingPoint => ({
    cutoff,
    hits: positives[step],
    falseAlarms: negatives[step],
    positives: all.positives,
    negatives: all.negatives,
  });
  if (!asStairs) return scores.map((cutoff, step) => callAt(step, cutoff));
  return scores.flatMap((cutoff, step) => [callAt(step, cutoff), callAt(step, scores[step + 1] ?? 0)]);
}

function currentPoint({ curve, scores }: CurveSeries, { classes, positive, cutoff }: ClassScoring): OperatingPoint[] {
  if (!scores || classes.length !== 2) return [];
  const negative = classes[1 - classes.indexOf(positive)];
  const { confusion } = scores;
  return [
    { ...sidesOf(curve), cutoff, hits: confusion[positive][positive], falseAlarms: confusion[negative][positive] },
  ];
}

type Quantity = (call: OperatingPoint) => number;

/** A series' line, with a dot at the current cut-off. */
export function trace(series: CurveSeries, scoring: ClassScoring, x: Quantity, y: Quantity): Mark[] {
  const { name, colour = 'accent' } = series;
  const placed = (calls: OperatingPoint[]) => {
    const defined = calls.filter((call) => Number.isFinite(x(call)) && Number.isFinite(y(call)));
    return { x: defined.map(x), y: defined.map(y), colour };
  };
  const current = placed(currentPoint(series, scoring));
  const labels = [`${name === undefined ? 'At' : `${name} at`} the cut-off, ${scoring.cutoff}`];
  return [
    { type: 'line', name, ...placed(operatingPoints(series.curve, x === cutoffOf)) },
    ...(current.x.length ? [{ type: 'points' as const, symbol: 'centre' as const, labels, ...current }] : []),
  ];
}

export interface CurveChart {
  title: string;
  caption: string;
  x: Axis & { of: Quantity };
  y: Axis & { of: Quantity };
  guides: Mark[];
}

/** Every series on one chart. */
export function overlaid(
  { title, caption, x: { of: x, ...across }, y: { of: y, ...up }, guides }: CurveChart,
  all: readonly CurveSeries[],
  scoring: ClassScoring,
): Figure {
  const marks = [...guides, ...all.flatMap((series) => trace(series, scoring, x, y))];
  const dot = scoring.classes.length === 2 ? ' A diamond marks the current cut-off.' : '';
  return figure(title, { x: across, y: up, marks }, { caption: caption + dot });
}
