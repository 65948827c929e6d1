import { binLabel, type Histogram } from '../../numeric/histogram';
import { rangeCondition } from '../../table/expression/conditions';
import type { Bars, Line, Panel } from '../figure';

/** Densities at `x`. */
export interface Curves {
  x: number[];
  density: number[];
  normal: number[];
}

/** With `column`, the name of the table's column that was binned, the bars select their rows. */
export function histogramPanel(
  { edges, counts, wholeNumbers }: Histogram,
  { title, column, curves }: { title: string; column?: string; curves?: Curves | null },
): Panel {
  const width = Math.min(Number.MAX_VALUE, edges[counts.length] / counts.length - edges[0] / counts.length);
  const bars: Bars = {
    type: 'bars',
    colour: 'accent',
    at: counts.map((_, i) => edges[i] / 2 + edges[i + 1] / 2),
    lengths: counts,
    width,
    labels: counts.map((_, i) => binLabel(edges[i], edges[i + 1], wholeNumbers)),
  };
  if (column !== undefined) {
    bars.countsRows = true;
    bars.conditions = counts.map((_, i) =>
      rangeCondition({ name: column, type: 'number' }, edges[i], edges[i + 1], !i),
    );
  }
  const area = width * counts.reduce((sum, count) => sum + count, 0);
  const inRows = (densities: number[]) => densities.map((density) => density * area);
  const lines: Line[] = curves
    ? [
        { type: 'line', name: 'Density', colour: 'contrast', x: curves.x, y: inRows(curves.density) },
        { type: 'line', name: 'Normal', colour: 'muted', dashed: true, x: curves.x, y: inRows(curves.normal) },
      ]
    : [];
  return { x: { title, column }, y: { title: 'Rows' }, marks: [bars, ...lines] };
}
