import type { Data } from 'plotly.js';
import { whole } from '../../core/words';
import type { Band, Intervals, Line, Mark, PointsMark } from '../../present/figure';
import { bars } from './bars';
import { boxes } from './boxes';
import { SIDES } from './categories';
import { heatmap } from './heatmap';
import { hover, reading, spelt, type TraceContext, type Trace } from './mark';
import { colourOf, faded, type Palette } from './palette';
import { series } from './series';
import { escaped, placeOn, shortenerOf } from './text';

const symbolOf = ({ symbol }: PointsMark, palette: Palette) =>
  symbol === 'centre'
    ? { symbol: 'diamond', size: 11, opacity: 1, line: { color: palette.ink, width: 1.5 } }
    : symbol === 'node'
      ? { size: 12, opacity: 1, color: palette.paper, line: { color: palette.softInk, width: 1.5 } }
      : symbol && { symbol: 'circle-open', line: { width: 1.5 } };

/** Areas are in proportion to the values, or where some are below zero, to their distance from the least. */
function diametersOf({ values, range: [least, greatest] }: NonNullable<PointsMark['sizes']>, crowd: number): number[] {
  const [floor, widest] = [Math.min(0, least), crowd > 1000 ? 16 : crowd > 200 ? 22 : 30];
  return values.map((value) => Math.max(3, widest * Math.sqrt((value - floor) / (greatest - floor) || 0)));
}

/** Texts beside points, cut to the room that the axis leaves on their right. */
function textsBeside(texts: string[], x: number[], { panel, width }: TraceContext): string[] {
  const [start, end] = panel.x.range!;
  const shorten = shortenerOf(texts, (width * (end - Math.max(...x))) / (end - start));
  return texts.map((text) => escaped(shorten(text)));
}

function points(mark: PointsMark, drawing: TraceContext): Trace[] {
  const { panel, categories, palette, highlight, crowd } = drawing;
  const { x, y, rows, labels, shade, sizes, name, symbol } = mark;
  const opacity = crowd > 1000 ? 0.45 : crowd > 200 ? 0.65 : 0.85;
  const colour = colourOf(palette, mark.colour);
  // An opacity makes each point a layer to paint, so plain dots get a faded colour instead.
  const look = (strength: number, color?: string) =>
    shade || symbol ? { opacity: strength, color } : { opacity: 1, color: faded(color ?? colour, strength) };
  const describe = (i: number) =>
    hover([
      labels ? escaped(labels[i]) : rows && `Row ${whole(rows[i])}`,
      name && (shade ? reading({ title: name }, shade[i]) : escaped(name)),
      !mark.z && !panel.x.names && reading(panel.x, x[i]),
      !mark.z && !panel.y.names && reading(panel.y, y[i]),
      sizes && reading({ title: sizes.name }, sizes.values[i]),
    ]);
  // Worded only when plotly shows it, by joining it to a string.
  const hovertext = x.map((_, i) => ({ toString: () => describe(i) }));
  return [
    {
      mode: 'markers',
      x,
      y: y.map(categories.y.placeOf),
      hovertext,
      marker: {
        ...look(opacity, colour),
        ...(shade && { color: shade, coloraxis: 'coloraxis' }),
        size: crowd > 1000 ? 4.5 : crowd > 200 ? 5.5 : 7,
        ...(sizes && { size: diametersOf(sizes, crowd), line: { color: palette.paper, width: 0.5 } }),
        ...symbolOf(mark, palette),
      },
      selectedpoints: highlight && rows ? [...rows.keys()].filter((i) => highlight.hasRow(rows[i])) : null,
      selected: { marker: look(0.95) },
      unselected: { marker: rows ? look(0.25, palette.line) : look(opacity) },
      ...(shade && { showlegend: false }),
      ...(mark.beside && {
        mode: 'markers+text',
        text: textsBeside(mark.beside, x, drawing),
        textposition: 'middle right',
        cliponaxis: false,
      }),
    },
  ];
}

/** Each arrow is a line from the origin, whose last vertex alone has a marker, turned the way that the line runs. */
function arrows({ x, y, labels, colour }: PointsMark, { palette }: TraceContext): Trace[] {
  const color = colour ? colourOf(palette, colour) : palette.ink;
  const shafts = { x: x.flatMap((tip) => [0, tip, null]), y: y.flatMap((tip) => [0, tip, null]) };
  const marker = {
    color,
    symbol: 'arrow',
    angleref: 'previous',
    size: x.flatMap(() => [0, 9, 0]),
    opacity: 1,
    line: { width: 0 },
  };
  const hovertext = labels?.flatMap((label) => ['', escaped(label), '']);
  return [{ mode: 'lines+markers', ...shafts, marker, hovertext, line: { color, width: 1.25 }, selectedpoints: null }];
}

function line(mark: Line, { panel, palette }: TraceContext): Trace[] {
  const { x, y, name } = mark;
  // The only line in a cloud is its box.
  const color = panel.z ? palette.line : colourOf(palette, mark.colour);
  const isGuide =
    x.length <= 2 || panel.marks.some(({ type }) => type === 'bars' || (type === 'points' && !mark.dotted));
  return [
    {
      mode: mark.dotted ? 'lines+markers' : 'lines',
      x,
      y,
      line: {
        color,
        width: mark.colour === 'faint' ? 0.75 : mark.dashed ? 1.25 : 2,
        dash: mark.dashed ? '5px,4px' : 'solid',
      },
      ...(mark.strength && {
        line: { color: faded(color, 0.25 + 0.65 * mark.strength), width: 0.5 + 2.25 * mark.strength },
      }),
      marker: { color, size: 6 },
      ...(mark.pointed && {
        mode: 'lines+markers',
        marker: {
          color,
          symbol: 'arrow',
          angleref: 'previous',
          standoff: 7,
          size: y.map((_, i) => (typeof y[i + 1] === 'number' ? 0 : 9)),
          opacity: 1,
          line: { width: 0 },
        },
      }),
      // A guide must not come between the pointer and the rows under it.
      ...(isGuide && !mark.dotted
        ? { hoverinfo: 'skip' }
        : {
            hovertext: x.map((_, i) =>
              hover([name && escaped(name), reading(panel.x, x[i]), y[i] !== null && reading(panel.y, y[i])]),
            ),
          }),
    },
  ];
}

const band = ({ x, low, high, colour }: Band, { palette }: TraceContext): Trace[] => [
  {
    mode: 'none',
    x: [...x, ...x.toReversed()],
    y: [...low, ...high.toReversed()],
    fill: 'toself',
    fillcolor: faded(colourOf(palette, colour), 0.2),
    hoverinfo: 'skip',
  },
];

const intervals = (
  { names, estimates, low, high, colour }: Intervals,
  { panel, categories, palette }: TraceContext,
): Trace[] => [
  {
    mode: 'markers',
    x: estimates,
    y: names.map(categories.y.placeOf),
    marker: { color: colourOf(palette, colour), size: 7 },
    error_x: {
      array: high.map((end, i) => end - estimates[i]),
      arrayminus: low.map((end, i) => estimates[i] - end),
      color: colourOf(palette, colour),
      thickness: 1.75,
      width: 0,
    },
    hovertext: names.map((name, i) =>
      hover([escaped(name), reading(panel.x, estimates[i]), `${spelt(panel.x, low[i])} to ${spelt(panel.x, high[i])}`]),
    ),
  },
];

const BUILDERS = { arrows, points, line, series, band, bars, boxes, intervals, heatmap, rule: () => [] };

export function tracesOf(mark: Mark, drawing: TraceContext): Data[] {
  const kind = mark.type === 'points' && mark.arrows ? 'arrows' : mark.type;
  const traces = (BUILDERS[kind] as (mark: Mark, drawing: TraceContext) => Trace[])(mark, drawing);
  for (const side of SIDES.filter((each) => drawing.panel[each].scale === 'date'))
    for (const trace of traces)
      trace[side] = (trace[side] as number[] | undefined)?.map((at) => placeOn(drawing.panel[side], at));
  return traces.map((trace) => ({ hoverinfo: 'text', ...trace }));
}
