import type { PredictedPoints } from '../../analyses/model/outputs';
import { whole } from '../../core/words';
import { extent } from '../../numeric/summary';
import { figure, ONLY_DRAWN, type Figure, type Panel } from '../figure';

/** An axis that holds all these values, with a margin. */
export function rangeAround(lists: number[][]): [number, number] {
  const [least, greatest] = extent(lists.flatMap(extent));
  const margin = (greatest - least) / 25 || 1;
  return [least - margin, greatest + margin];
}

/** Predicted against actual values on the same axes. Each model has a figure, so that the page draws them one at a time. */
export function predictedFigures(
  target: string,
  rowsWords: string,
  models: { name?: string; points: PredictedPoints }[],
): Figure[] {
  const range = rangeAround(models.flatMap(({ points }) => [points.actual, points.predicted]));
  const across = rangeAround(models.map(({ points }) => points.actual));
  return models.map(({ name, points: { actual, predicted, rowNumbers, total } }, at) => {
    const panel: Panel = {
      x: { title: `Actual ${target}`, about: target, range: across },
      y: { title: 'Predicted', about: target, range },
      marks: [
        { type: 'points', x: actual, y: predicted, rows: rowNumbers, colour: 'accent' },
        { type: 'line', x: range, y: range, colour: 'muted', dashed: true },
      ],
    };
    const thinned =
      actual.length < total
        ? ` About ${whole(actual.length)} of the ${whole(total)} are drawn, outliers included. ${ONLY_DRAWN}`
        : '';
    const caption = `Each point is one of the ${rowsWords}. A perfect model would put them all on the dashed line.${thinned}`;
    return figure(name === undefined ? 'Predicted against actual' : `Predicted: ${name}`, panel, {
      caption: at ? undefined : caption,
    });
  });
}
