import type { PredictedPoints } from '../../analyses/model/outputs';
import { whole } from '../../core/words';
import { extent } from '../../numeric/summary';
import type { Figure, Panel } from '../figure';

/** Predicted against actual values, one panel for each model, all on the same axes. */
export function predictedFigure(
  target: string,
  rowsWords: string,
  models: { name?: string; points: PredictedPoints }[],
): Figure {
  const [least, greatest] = extent(
    models.flatMap(({ points }) => [...extent(points.actual), ...extent(points.predicted)]),
  );
  const margin = (greatest - least) / 25 || 1;
  const range: [number, number] = [least - margin, greatest + margin];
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
