import { clamp } from '@mantine/hooks';
import type { LayoutAxis } from 'plotly.js';
import { extent } from '../../numeric/summary';
import type { Axis, Panel } from '../../present/figure';
import type { Side } from './categories';
import { durationTicks } from './duration-ticks';
import type { Palette } from './palette';
import { periodTicks } from './period-ticks';
import { placesOf } from './places';
import { CHARACTER_WIDTH, escaped, placeOn, shortenerOf, axisTitleOf } from './text';

/** The least distance between labels. Slanted ones need more. */
const TICK_PITCH = { x: 15, y: 13 };

/** A shorter axis has no room for 200,000, and writes 200k. */
const SHORT_AXIS = 160;

const LOG_SCALE = ' (log scale)';

/** The room that a category axis's longest label needs, up to `most` pixels. */
export const labelRoom = (names: readonly string[], most: number) =>
  Math.min(
    most,
    Math.max(40, names.reduce((longest, name) => Math.max(longest, name.length), 0) * CHARACTER_WIDTH + 2),
  );

function extentAlong(panel: Panel, side: Side) {
  const floor = panel[side].scale === 'log' ? 0 : -Infinity;
  const places = panel.marks.flatMap((mark) => (mark.type === 'rule' ? [] : placesOf(mark, side)));
  return extent(places.filter((place): place is number => typeof place === 'number' && place > floor));
}

const placesAlong = (panels: readonly Panel[], side: Side) =>
  panels
    .flatMap(({ marks }) => marks.flatMap((mark) => (mark.type === 'rule' ? [] : placesOf(mark, side))))
    .filter((place) => typeof place === 'number');

/** What an axis spans between the user's ends, or where one is not given, as far as its marks go. */
function spanOf(panel: Panel, side: Side): [number, number] {
  const { range = extent(placesAlong([panel], side)), limits } = panel[side];
  return [limits?.min ?? range[0], limits?.max ?? range[1]];
}

const limitedRange = (panel: Panel, side: Side) =>
  spanOf(panel, side).map((end) => (panel[side].scale === 'log' ? Math.log10(end) : end));

/** plotly chooses an end that is not given. A `range` with a null in it would be forgotten at its next redraw. */
function ownRange(axis: Axis): Partial<LayoutAxis> {
  const [min, max] = [axis.limits?.min ?? axis.range?.[0], axis.limits?.max ?? axis.range?.[1]].map((end) =>
    axis.scale === 'log' && end !== undefined ? Math.log10(end) : end,
  );
  // Unlike a range, these take a date in milliseconds.
  if (min === undefined || max === undefined)
    return { range: undefined, autorange: true, autorangeoptions: { minallowed: min, maxallowed: max } };
  return { range: [placeOn(axis, min), placeOn(axis, max)], autorange: false };
}

/** One end that lies beyond all the marks would turn the axis round. */
function takesLimits(sharing: readonly Panel[], panel: Panel, side: Side): boolean {
  if (!panel[side].limits || panel.equalAxes) return false;
  return sharing.map((each) => spanOf(each, side)).some(([low, high]) => !(low >= high));
}

function numberTicks(axis: Axis, [least, greatest]: number[], length: number): Partial<LayoutAxis> {
  // Years read as 2004, not as 2,004.
  const isYears = least > 1500 && greatest < 2200;
  const isLog = axis.scale === 'log';
  const widestWithDigits = length < 400 ? 50 : 500;
  const hasDecades = isLog && greatest > widestWithDigits * least && greatest < 1e9 * least;
  const [low, high] = axis.range ?? [least, greatest];
  const hasFewWholes = axis.whole && high - low < Math.min(12, length / 24);
  const range =
    axis.range && (axis.scale === 'log' ? axis.range.map(Math.log10) : axis.range.map((end) => placeOn(axis, end)));
  return {
    type: axis.scale === 'log' || axis.scale === 'date' ? axis.scale : 'linear',
    range,
    autorange: !range,
    nticks: clamp(Math.round(length / 70) + 1, length < 60 ? 2 : 3, 9),
    tickformat: axis.format === 'percent' ? '~%' : isYears ? 'd' : undefined,
    // A label at every digit of a decade would run into the next.
    dtick: hasDecades ? 1 : isLog && greatest > 5 * least && greatest <= widestWithDigits * least ? 'D2' : undefined,
    // Listed, because a step of 1 would run on over all of an axis that reaches far beyond its marks.
    tickvals: hasFewWholes
      ? Array.from({ length: Math.ceil(high) - Math.floor(low) + 1 }, (_, i) => Math.floor(low) + i)
      : undefined,
    separatethousands: true,
    exponentformat: (isLog ? least : Math.max(-least, greatest)) < 1e-4 ? 'power' : 'B',
    minexponent: length < SHORT_AXIS ? 3 : 5,
    minorloglabels: 'complete',
  } as Partial<LayoutAxis>;
}

function categoryTicks(names: readonly string[], side: Side, { length, room, zoomed }: Placing): Partial<LayoutAxis> {
  const span = zoomed ? Math.abs(zoomed[1] - zoomed[0]) : names.length;
  const every = Math.ceil((span * TICK_PITCH[side]) / Math.max(1, length));
  const shorten = shortenerOf(names, room);
  const places = [...names.keys()].filter((place) => place % every === 0);
  const isUpright = side === 'y' || names.every((name) => name.length * CHARACTER_WIDTH + 2 <= length / span);
  return {
    type: 'linear',
    tickvals: places,
    ticktext: places.map((place) => escaped(shorten(names[place]))),
    tickangle: isUpright ? 0 : -45,
    range: side === 'y' ? [names.length - 0.5, -0.5] : [-0.5, names.length - 0.5],
    autorange: false,
    // The margins make room for them. Otherwise plotly would measure every label again after adding each.
    ticklabeloverflow: 'allow',
    showgrid: false,
    showline: false,
    ticklen: 6,
    tickcolor: 'rgba(0,0,0,0)',
  };
}

interface Placing {
  /** In pixels: the axis's own length, and the room across it for a category's label. */
  length: number;
  room: number;
  isTitled: boolean;
  /** The titles on this side of the figure's other panels. */
  others?: readonly string[];
  /** The panels that span one range with it. */
  sharing?: readonly Panel[];
  zoomed?: [number, number];
}

export function axisLayout(
  panel: Panel,
  side: Side,
  names: readonly string[],
  placing: Placing,
  palette: Palette,
): Partial<LayoutAxis> {
  const { length, isTitled, others = [], sharing = [panel], zoomed } = placing;
  if (panel.z) return { visible: false, range: [...panel[side].range!], fixedrange: true };
  const axis = panel[side];
  if (axis.isHidden) return { visible: false, range: [...(zoomed ?? axis.range!)] };
  const scale = axis.scale === 'log' && !axis.hasOwnTitle ? LOG_SCALE : '';
  const isLimited = names.length === 0 && takesLimits(sharing, panel, side);
  const shown = zoomed ?? (isLimited ? limitedRange(panel, side) : undefined);
  const isFilled = panel.marks.some(
    (mark) => mark.type === 'heatmap' || (mark.type === 'bars' && side === (mark.horizontal ? 'y' : 'x')),
  );
  return {
    // A standoff or a margin has plotly measure every label, which the axes inside a grid are spared.
    ...(isTitled && {
      title: {
        text: escaped(
          axisTitleOf(axis, others, (side === 'x' ? length + 10 : length) - scale.length * CHARACTER_WIDTH) + scale,
        ),
        standoff: 8,
        font: { size: 12, color: palette.ink },
      },
    }),
    // A map of one dimension has nothing to measure upward.
    visible: !panel.equalAxes || axis.title !== '',
    automargin: isTitled,
    zeroline: false,
    showgrid: !isFilled,
    gridcolor: palette.grid,
    showline: side === 'x',
    linecolor: palette.line,
    ticks: 'outside',
    ticklen: 4,
    tickcolor: side === 'x' ? palette.line : palette.paper,
    ...(names.length
      ? categoryTicks(names, side, placing)
      : numberTicks(
          isLimited ? { ...axis, range: spanOf(panel, side) } : axis,
          isLimited ? spanOf(panel, side) : extentAlong(panel, side),
          side === 'y' ? 1.4 * length : length,
        )),
    ...(axis.format === 'duration' && !names.length && durationTicks(panel, side, length, shown)),
    ...(axis.period && periodTicks(axis.period, placesAlong(sharing, side), side, length, shown ?? axis.range)),
    ...(axis.names && axis.range && { range: [...axis.range] }),
    ...(isLimited && ownRange(axis)),
    ...(zoomed && { range: zoomed.map((end) => placeOn(axis, end)), autorange: false }),
  };
}
