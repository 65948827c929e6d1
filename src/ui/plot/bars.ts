import type { Bars } from '../../present/figure';
import { BAR_WIDTH, sidesOf } from './categories';
import { errorBars, errorReading, hover, reading, roomForTexts, spelt, type TraceContext, type Trace } from './mark';
import { colourOf, inkOn } from './palette';
import { escaped } from './text';

/** With more bars than this, lines between them and caps on their error bars would hide them. */
const CROWD = 80;

export function bars(mark: Bars, { panel, categories, palette, highlight }: TraceContext): Trace[] {
  const { at, lengths, labels, horizontal, conditions, name, errors, stacked, bases } = mark;
  const { along, across } = sidesOf(horizontal);
  const colour = colourOf(palette, mark.colour);
  const isCrowded = new Set(panel.marks.flatMap((other) => (other.type === 'bars' ? other.at : []))).size > CROWD;
  const placed = {
    type: 'bar',
    orientation: horizontal ? 'h' : 'v',
    [along]: at.map(categories[along].placeOf),
    width: mark.widths ?? mark.width ?? (panel.groupedBars || !categories[along].names.length ? undefined : BAR_WIDTH),
    offsetgroup: panel.groupedBars ? name : undefined,
    ...(bases && { base: bases }),
  };
  const bar = (values: number[], opacity: number | number[]): Trace => ({
    ...placed,
    [across]: values,
    marker: { color: colour, opacity, line: { color: palette.paper, width: isCrowded ? 0 : 1 } },
    selected: { marker: { opacity: 1 } },
    hovertext: at.map((_, i) =>
      hover([
        labels ? escaped(labels[i]) : spelt(panel[along], at[i]),
        name && escaped(name),
        reading(panel[across], lengths[i]),
        errorReading(panel[across], mark, i),
      ]),
    ),
  });

  const text = mark.texts?.map(escaped);
  const whole = (opacity: number | number[]): Trace => ({
    ...bar(lengths, opacity),
    ...(errors && { [`error_${across}`]: errorBars(mark, lengths, palette.ink, isCrowded ? 0 : 3) }),
    ...(text &&
      stacked && {
        text,
        textposition: 'inside',
        insidetextanchor: 'middle',
        textangle: 0,
        textfont: { color: inkOn(colour) },
      }),
  });
  // Unseen bars carry the texts past the error bars. Those with a base do not stack.
  const ends = lengths.map((length, i) => errors?.[i]?.[length < 0 ? 0 : 1] ?? length);
  const beyond: Trace[] =
    text && !stacked
      ? [
          {
            ...placed,
            // A floating bar's text is at its high end, whichever way it runs.
            [across]: bases ? lengths.map(Math.abs) : ends,
            base: bases?.map((base, i) => base + Math.min(0, lengths[i])) ?? 0,
            marker: { color: 'rgba(0,0,0,0)' },
            text,
            textposition: 'outside',
            textangle: 0,
            textfont: { color: palette.ink },
            cliponaxis: false,
            hoverinfo: 'skip',
          },
          ...(horizontal && !bases ? [roomForTexts(text, ends, at.map(categories.y.placeOf), true)] : []),
        ]
      : [];
  if (!highlight || !conditions) return [whole(0.85), ...beyond];
  const counts = conditions.map((condition) => highlight.countFor(condition));
  if (!mark.countsRows) return [whole(counts.map((count) => (count ? 1 : 0.25))), ...beyond];
  // The selected part of each bar, and the rest stacked on it.
  const rest = lengths.map((length, i) => Math.max(0, length - counts[i]));
  return [bar(counts, 1), bar(rest, 0.25), ...beyond];
}
