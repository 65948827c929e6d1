import type { Appearance } from '../table/appearance';
import { durationText } from '../table/duration-text';
import { withNamesAs } from './column-names';
import { axesOf, columnOf, type Axis, type Figure, type Mark, type Panel } from './figure';
import { mapBlocks } from './map-blocks';
import type { Block } from './presentation';

// Presenters know columns by name alone. This adds their descriptions to the axes, shows their durations as times,
// and has titles say what steps have done to them: "Histogram of log(price)".

type Appearances = ReadonlyMap<string, Appearance>;

const transformedName = (name: string, appearances: Appearances) =>
  (appearances.get(name)?.transforms ?? []).reduce((inner, transform) => `${transform}(${inner})`, name);

const titleWith = (title: string, axes: readonly Axis[], appearances: Appearances) =>
  withNamesAs(
    title,
    axes.flatMap((axis) => columnOf(axis) ?? []),
    (name) => transformedName(name, appearances),
  );

function axisWith(axis: Axis, appearances: Appearances): Axis {
  const name = columnOf(axis);
  const { description, isDuration } = (name !== undefined && appearances.get(name)) || {};
  return {
    ...axis,
    title: titleWith(axis.title, [axis], appearances),
    ...(description && description !== name && axis.title && { description }),
    ...(isDuration && axis.scale !== 'category' && { format: 'duration' }),
  };
}

/** A histogram's bars name their ranges. */
function withTimedBins(mark: Mark): Mark {
  if (mark.type !== 'bars' || mark.width === undefined || mark.horizontal) return mark;
  const half = mark.width / 2;
  return {
    ...mark,
    labels: mark.at.map((at) => [-half, half].map((by) => durationText(Number(at) + by)).join(' to ')),
  };
}

function panelWith(panel: Panel, appearances: Appearances): Panel {
  const [x, y] = [panel.x, panel.y].map((axis) => axisWith(axis, appearances));
  const marks = x.format === 'duration' ? panel.marks.map(withTimedBins) : panel.marks;
  return { ...panel, x, y, marks, ...(panel.z && { z: axisWith(panel.z, appearances) }) };
}

const figureWith = (figure: Figure, appearances: Appearances): Figure => ({
  ...figure,
  title: titleWith(figure.title, axesOf(figure), appearances),
  panels: figure.panels.map((panel) => panelWith(panel, appearances)),
});

export const withAppearances = (blocks: readonly Block[], appearances: Appearances) =>
  mapBlocks(blocks, (block) => (block.type === 'figure' ? figureWith(block, appearances) : block));
