import type { PredictedPoints } from '../../analyses/model/outputs';
import { whole } from '../../core/words';
import { extent } from '../../numeric/summary';
import type { Figure, Panel } from '../figure';

/** An axis that holds all these values, with a margin. */
export function rangeAround(lists: number[][]): [number, number] {
  const [least, greatest] = extent(lists.flatMap(extent));
  const margin = (greatest - least) / 25 || 1;
  return [least - margin, greatest + margin];
}

/** Predicted against actual values, one panel for each model, all on the same axes. */
export function predictedFigure(
  target: string,
  rowsWords: string,
  models: { name?: string; points: PredictedPoints }[],
): Figure {
  const range = rangeAround(models.flatMap(({ points }) => [points.actual, points.predicted]));
  const panels = models.map(({ name, points }): Panel => ({
    title: name,
    x: { title: `Actual ${target}`, range },
    y: { title: 'Predicted', range },
    marks: [
      { type: 'points', x: points.actual, y: points.predicted, rows: points.rowNumbers, colour: 'accent' },
      { type: 'line', x: range, y: range, colour: 'muted', dashed: true },
    ],
  }));
  const { total, actual } = models[0].points;
  const thinned =
    actual.length < total ? ` About ${whole(actual.length)} of the ${whole(total)} are drawn, outliers included.` : '';
  return {
    type: 'figure',
    title: 'Predicted against actual',
    caption: `Each point is one of the ${rowsWords}. A perfect model would put them all on the dashed line.${thinned}`,
    panels,
    across: panels.length === 4 ? 2 : Math.min(3, panels.length),
  };
}
