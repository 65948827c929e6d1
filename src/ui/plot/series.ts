import type { Series } from '../../present/figure';
import { sidesOf } from './categories';
import { errorBars, errorReading, hover, reading, roomForTexts, type TraceContext, type Trace } from './mark';
import { colourOf, faded } from './palette';
import { CHARACTER_WIDTH, escaped } from './text';

const LINE_HEIGHT = 14;

/** The texts of every so many points, so that they do not run together. */
function spaced(texts: string[], { horizontal }: Series, { width, height }: TraceContext): string[] {
  const longest = texts.reduce((most, { length }) => Math.max(most, length), 0);
  const needed = texts.length * (horizontal ? LINE_HEIGHT / height : ((longest + 1) * CHARACTER_WIDTH) / width);
  return texts.map((text, i) => (i % Math.ceil(needed) ? '' : escaped(text)));
}

/** The indices of each stretch of values between nulls. */
function unbrokenRuns(values: (number | null)[]): number[][] {
  const runs: number[][] = [];
  for (const [i, value] of values.entries()) {
    if (value === null) continue;
    if (i === 0 || values[i - 1] === null) runs.push([]);
    runs.at(-1)!.push(i);
  }
  return runs;
}

export function series(mark: Series, drawing: TraceContext): Trace[] {
  const { panel, palette, highlight } = drawing;
  const { at, values, labels, bases, name, joined, dotted, horizontal, errors, texts, conditions } = mark;
  const { along, across } = sidesOf(horizontal);
  const color = colourOf(palette, mark.colour);
  const tops = values.map((value, i) => (value === null ? null : value + (bases?.[i] ?? 0)));
  const isLit = highlight && dotted && conditions?.map((condition) => highlight.countFor(condition) > 0);
  const size = bases ? 4 : joined ? 6 : 8;
  const runs = unbrokenRuns(values);
  const area = bases && {
    mode: 'none',
    [along]: runs.flatMap((run) => [...run, ...run.toReversed()].map((i): number | null => at[i]).concat(null)),
    [across]: runs.flatMap((run) => [...run.map((i) => tops[i]), ...run.toReversed().map((i) => bases[i]), null]),
    fill: 'toself',
    fillcolor: faded(color, isLit ? 0.2 : 0.4),
    hoverinfo: 'skip',
  };
  const line = {
    mode: joined ? (dotted ? 'lines+markers' : 'lines') : 'markers',
    [along]: at,
    [across]: tops,
    line: { color: isLit ? faded(color, 0.35) : color, width: bases ? 1.25 : 2 },
    marker: isLit
      ? {
          color,
          size: isLit.map((lit) => (lit ? size + 3 : size)),
          opacity: isLit.map((lit) => (lit ? 1 : 0.25)),
          line: { width: 0 },
        }
      : { color, size },
    selectedpoints: null,
    ...(errors && { [`error_${across}`]: errorBars(mark, values, faded(color, dotted ? 1 : 0.4), dotted ? 3 : 0) }),
    hovertext: values.map((value, i) =>
      hover([
        escaped(labels[i]),
        name && escaped(name),
        value !== null && reading(panel[across], value),
        errorReading(panel[across], mark, i),
      ]),
    ),
  };
  const ends = tops.map((top, i) => errors?.[i]?.[1] ?? top);
  const room = texts && horizontal ? roomForTexts(texts, ends, at) : undefined;
  const written = texts && {
    // The unseen markers keep the texts clear of the dots, and the axis's end clear of the texts.
    mode: 'markers+text',
    marker: { size: 9, opacity: 0 },
    [along]: at,
    [across]: ends,
    text: spaced(texts, mark, drawing),
    textposition: horizontal ? 'middle right' : 'top center',
    textfont: { color: palette.ink },
    cliponaxis: false,
    hoverinfo: 'skip',
  };
  return [area, line, written, room].filter((trace) => trace !== undefined);
}
