import type { Boxes } from '../../present/figure';
import { sidesOf } from './categories';
import { hover, reading, type TraceContext, type Trace } from './mark';
import { colourOf, faded } from './palette';
import { escaped } from './text';

/** The box inside a violin, as a share of its width. */
const CORE = 0.14;

export function boxes(mark: Boxes, { panel, categories, palette, highlight }: TraceContext): Trace[] {
  const { upright, width = 0.55 } = mark;
  const { along, across } = sidesOf(!upright);
  return mark.boxes.flatMap(({ name, at, colour, low, q1, median, q3, high, outline }, i) => {
    const color = colourOf(palette, colour ?? mark.colour);
    const place = categories[along].placeOf(at ?? name);
    const placed = { orientation: upright ? 'v' : 'h', [along]: [place] };
    const opacity = highlight && mark.conditions && !highlight.countFor(mark.conditions[i]) ? 0.3 : 1;
    const look = { line: { color, width: 1.5 }, fillcolor: faded(color, 0.22), opacity, hoverinfo: 'skip' };
    const five = Object.entries({ 'Low whisker': low, Q1: q1, Median: median, Q3: q3, 'High whisker': high });
    const hovertext = hover([
      escaped(name),
      mark.name && escaped(mark.name),
      ...five.map(([title, value]) => reading({ ...panel[across], title }, value)),
    ]);
    const edge = (sign: number) => outline!.breadths.map((breadth) => place + (sign * breadth * width) / 2);
    const violin = outline && {
      ...look,
      mode: 'lines',
      [along]: [...edge(1), ...edge(-1).toReversed(), edge(1)[0]],
      [across]: [...outline.values, ...outline.values.toReversed(), outline.values[0]],
      fill: 'toself',
      line: { color, width: 1 },
    };
    const box = {
      ...placed,
      ...look,
      type: 'box',
      q1: [q1],
      median: [median],
      q3: [q3],
      lowerfence: [low],
      upperfence: [high],
      width: outline ? CORE * width : width,
      whiskerwidth: outline ? 0 : 0.4,
      ...(outline && { fillcolor: palette.paper }),
    };
    // An unseen bar over the box takes hovers and clicks.
    const target = {
      ...placed,
      type: 'bar',
      base: [q1],
      [across]: [q3 - q1],
      width,
      opacity: 0,
      hovertext,
      customdata: [i],
    };
    return [...(violin ? [violin] : []), box, target];
  });
}
