import type { BoxPlot } from '../../numeric/box';
import { figure, type Axis, type Colour, type PointsMark } from '../figure';

interface NamedBox extends BoxPlot {
  name: string;
  colour: Colour;
  /** What the box's rows meet. */
  condition: string;
}

/** The height of a figure with one bar, box or interval under another. */
export const heightFor = (items: number) => 110 + Math.max(2, items) * (items > 12 ? 20 : 34);

export function boxFigure(plots: NamedBox[], x: Axis, by?: string) {
  const boxes = plots.map(({ name, colour, box }) => ({ name, colour, ...box }));
  const points = plots
    .filter(({ outliers }) => outliers.count > 0)
    .map(({ name, colour, outliers: { values, rows } }): PointsMark => ({
      type: 'points',
      colour,
      x: values,
      y: values.map(() => name),
      rows,
    }));
  const isThinned = plots.some(({ outliers }) => outliers.rows.length < outliers.count);
  return figure(
    'Box plot',
    {
      x,
      y: { title: by ?? '', about: by, scale: 'category' },
      marks: [{ type: 'boxes', boxes, conditions: plots.map(({ condition }) => condition) }, ...points],
    },
    {
      caption:
        'A box holds the middle half of the values, with a line at the median. Points lie over 1.5 box lengths outside it.' +
        (isThinned ? ' Those that would cover one another are neither drawn nor selected by a drag.' : ''),
      colouredBy: by,
      height: heightFor(plots.length),
    },
  );
}
