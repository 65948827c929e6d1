import { counted } from '../../core/words';
import type { Action } from '../action';
import type { Colour, Mark, Panel } from '../figure';

export const takeAction = (k: number): Action => ({ label: `Take ${counted(k, 'cluster')}`, options: { k } });

interface Series {
  name?: string;
  colour?: Colour;
  values: (number | null)[];
}

/** Values by number of clusters, where a click on a point takes its number. */
export function choosableCurve(title: string, counts: number[], series: Series[], taken: number): Panel {
  const marks = series.flatMap(({ name, colour = 'accent', values }): Mark[] => {
    const defined = counts.filter((_, i) => values[i] !== null);
    return [
      { type: 'line', x: counts, y: values, colour, name },
      {
        type: 'points',
        x: defined,
        y: values.filter((value) => value !== null),
        colour,
        name,
        actions: defined.map(takeAction),
      },
    ];
  });
  return {
    x: { title: 'Clusters', whole: true, range: [counts[0] - 0.4, counts.at(-1)! + 0.4] },
    y: { title },
    marks: [...marks, { type: 'rule', axis: 'x', at: taken }],
  };
}
