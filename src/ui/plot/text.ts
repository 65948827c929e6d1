import { abridged, percent, rounded } from '../../core/words';
import type { Axis } from '../../present/figure';
import { describedName } from '../../table/appearance';
import { isoDate } from '../../table/column';
import { durationText } from '../../table/duration-text';

/** plotly reads markup in every label and `%{…}` in templates, so the user's text is escaped for both. */
export const escaped = (text: string) =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('%{', '&#37;{');

/** An average character's width in CSS pixels, at the plots' type size. */
export const CHARACTER_WIDTH = 6.6;

const charactersIn = (pixels: number) => Math.max(6, Math.floor(pixels / CHARACTER_WIDTH));

export const shortened = (text: string, pixels: number) => abridged(text, charactersIn(pixels));

/** Where texts first differ, or the start of that word if it is near. */
function partingOf(texts: readonly string[]): number {
  const [first] = texts;
  let at = 0;
  while (at < first.length && texts.every((text) => text[at] === first[at])) at++;
  return at - (/(?<=[^\p{L}\d])[\p{L}\d]{1,3}$/u.exec(first.slice(Math.max(0, at - 4), at))?.[0].length ?? 0);
}

/** Shortens names that are read side by side. Those that would then look alike show where they differ instead. */
export function shortenerOf(names: readonly string[], pixels: number): (name: string) => string {
  const most = charactersIn(pixels);
  const alike = new Map<string, string[]>();
  for (const name of new Set(names)) {
    const short = abridged(name, most);
    if (!alike.get(short)?.push(name)) alike.set(short, [name]);
  }
  const head = Math.floor(most / 2) - 1;
  const room = most - head - 1;
  const told = new Map<string, string>();
  for (const group of alike.values()) {
    if (group.length === 1) continue;
    const parting = partingOf(group);
    const rests = group.map((name) => name.slice(parting));
    const starts = rests.map((rest) => (rest.length > room ? `${rest.slice(0, room - 1)}…` : rest));
    const ends = new Set(starts).size === group.length ? starts : rests.map((rest) => abridged(rest, room));
    for (const [at, name] of group.entries()) told.set(name, `${name.slice(0, head)}…${ends[at]}`);
  }
  return (name) => told.get(name) ?? abridged(name, most);
}

/** Fewer characters of a description say nothing. */
const SHORTEST_DESCRIPTION = 10;

/** An axis's title among the `others` on its side, and then its description if there is room. */
export function axisTitleOf({ title, description }: Axis, others: readonly string[], pixels: number): string {
  const room = charactersIn(pixels) - title.length - 2;
  const fits = description && room >= Math.min(description.length, SHORTEST_DESCRIPTION);
  return fits ? describedName(title, description, room) : shortenerOf(others, pixels)(title);
}

export const fitted = (text: string, pixels: number) => escaped(shortened(text, pixels));

export function valueText(axis: Axis, value: number | string): string {
  if (typeof value === 'string') return value;
  if (axis.format === 'duration') return durationText(value);
  return axis.scale === 'date' ? isoDate(value) : axis.format === 'percent' ? percent(value) : rounded(value);
}

/** A place on an axis as plotly must be given it. It would shift a date in milliseconds by the browser's time zone. */
export const placeOn = ({ scale }: Axis, value: number | null) =>
  scale === 'date' && value !== null ? new Date(value).toISOString() : value;
