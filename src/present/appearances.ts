import type { Appearance } from '../table/appearance';
import { durationText } from '../table/duration-text';
import type { Axis, Mark, Panel } from './figure';
import type { Block } from './presentation';

// Presenters know columns by name alone. This adds their descriptions to the axes, and shows their durations as times.

type Appearances = ReadonlyMap<string, Appearance>;

function axisWith(axis: Axis, appearances: Appearances): Axis {
  const name = axis.about ?? axis.column;
  const { description, isDuration } = (name !== undefined && appearances.get(name)) || {};
  return {
    ...axis,
    ...(description && description !== name && axis.title && { description }),
    ...(isDuration && axis.scale !== 'category' && { format: 'duration' }),
  };
}

/** A histogram's bars name their ranges. */
function withTimedBins(mark: Mark): Mark {
  if (mark.type !== 'bars' || mark.width === undefined) return mark;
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

export function withAppearances(blocks: readonly Block[], appearances: Appearances): Block[] {
  return blocks.map((block) => {
    if (block.type === 'figure')
      return { ...block, panels: block.panels.map((panel) => panelWith(panel, appearances)) };
    if (block.type === 'row') return { ...block, blocks: withAppearances(block.blocks, appearances) };
    if (block.type !== 'tabs') return block;
    return { ...block, tabs: block.tabs.map((tab) => ({ ...tab, blocks: withAppearances(tab.blocks, appearances) })) };
  });
}
