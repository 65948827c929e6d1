import { max } from 'd3-array';
import { extent } from '../../numeric/summary';
import type { Heatmap } from '../../present/figure';
import { hover, reading, spelt, type TraceContext, type Trace } from './mark';
import { colourScale, type Palette } from './palette';
import { escaped, fitted } from './text';

const LONGEST_BAR = 420;
/** What a title beside the names takes from the cells. */
const TITLE_ROOM = 24;

/** `height` is the figure's. */
export const colourBar = (name: string, palette: Palette, height: number) => ({
  title: { text: fitted(name, 200), side: 'right', font: { color: palette.softInk } },
  thickness: 10,
  outlinewidth: 0,
  len: Math.min(1, LONGEST_BAR / height),
  y: 1,
  yanchor: 'top',
  ticklabeloverflow: 'allow',
});

/** A digit's width as a share of its type size. */
const DIGIT_WIDTH = 0.62;
const [SMALLEST_TYPE, USUAL_TYPE] = [8, 11];

/** Of the way to either end of a diverging scale. Beyond it white reads better than ink. */
const DEEP = 0.85;

/** The cells' text in the largest type that fits, if need be without leading zeros, or else not at all. */
function writing({ text, cells, scale, limit = 1 }: Heatmap, cellWidth: number, palette: Palette) {
  if (!text) return {};
  // plotly would choose between white and a grey that is lost on a diverging scale's middle tones.
  const color = scale === 'diverging' ? palette.ink : undefined;
  const inked = (cell: string, value: number | null) =>
    color && Math.abs(value ?? 0) > DEEP * limit ? `<span style="color:#fff">${escaped(cell)}</span>` : escaped(cell);
  for (const lines of [text, text.map((row) => row.map((cell) => cell.replace(/(?<!\d)0\./, '.')))]) {
    const size = Math.min(USUAL_TYPE, (cellWidth - 2) / (DIGIT_WIDTH * max(lines.flat(), ({ length }) => length)!));
    if (size >= (lines === text ? 10 : SMALLEST_TYPE))
      return {
        text: lines.map((row, i) => row.map((cell, j) => inked(cell, cells[i][j]))),
        texttemplate: '%{text}',
        textfont: { size, color },
      };
  }
  return {};
}

export function heatmap(
  mark: Heatmap,
  { panel, categories, palette, highlight, width, height }: TraceContext,
): Trace[] {
  const { x, y, cells, scale, limit = 1, name, labels, details } = mark;
  const [zmin, zmax] =
    scale === 'diverging' ? [-limit, limit] : (mark.range ?? extent(cells.flat().map((cell) => cell ?? NaN)));
  const [across, down] = [x.map((at) => spelt(panel.x, at)), y.map((at) => spelt(panel.y, at))];
  const valueOf = (row: number, column: number, cell: number | null) =>
    details ? escaped(details[row][column]) : cell !== null && reading({ title: name }, cell);
  const describe = (row: number, column: number, cell: number | null) =>
    labels ? escaped(labels[row][column]) : hover([down[row], across[column], valueOf(row, column, cell)]);
  const gap = Math.max(x.length, y.length) > 40 ? 0 : 1;
  const placed = { type: 'heatmap', x: x.map(categories.x.placeOf), y: y.map(categories.y.placeOf), showlegend: false };
  const veil = highlight &&
    mark.showsSelection && {
      ...placed,
      z: cells.map((row, i) => row.map((_, j) => (highlight.countFor(mark.conditions![i * x.length + j]) ? null : 1))),
      colorscale: colourScale([palette.paper, palette.paper]),
      opacity: 0.75,
      showscale: false,
      hoverinfo: 'skip',
    };
  return [
    {
      ...placed,
      z: cells,
      zmin,
      zmax,
      xgap: gap,
      ygap: gap,
      colorscale: colourScale(palette[scale]),
      colorbar: colourBar(name, palette, height),
      hoverongaps: false,
      hovertext: cells.map((row, i) => row.map((cell, j) => describe(i, j, cell))),
      ...writing(mark, (width - (panel.y.title ? TITLE_ROOM : 0)) / x.length, palette),
    },
    ...(veil ? [veil] : []),
  ];
}
