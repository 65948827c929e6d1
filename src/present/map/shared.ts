import type { Cloud } from '../../analyses/cloud';
import type { Group } from '../../analyses/grouping';
import { ENOUGH_VARIANCE } from '../../analyses/map/drawing';
import { percent } from '../../core/words';
import { pointMarks } from '../explore/points';
import type { Axis, Mark, Panel } from '../figure';
import type { Action, Block } from '../presentation';

/** With more points than this, names show on hover alone. */
const MOST_NAMED = 150;

export const MAP_HEIGHT = 540;

/** A cloud's last axis stands upright. This order keeps the first two as the flat map has them. */
export const IN_DEPTH = [0, 2, 1];

export const ENOUGH_RULE: Mark = { type: 'rule', axis: 'y', at: ENOUGH_VARIANCE, label: percent(ENOUGH_VARIANCE, 0) };

/** The cloud along some of its axes, at one scale. `titles` run alongside the cloud's coordinates. */
export function mapPanel(
  view: { cloud: Cloud; colours: Group[] },
  titles: string[],
  axes: number[],
  colour?: string,
): Panel {
  const { cloud, colours } = view;
  const coordinates = axes.map((k) => cloud.coordinates[k]);
  if (axes.length === 1) coordinates.push(cloud.rows.map(() => 0));
  const named = cloud.labels !== null && cloud.rows.length <= MOST_NAMED;
  const hasRows = cloud.rows.some(Boolean);
  const [x, y = { title: '' }, z]: Axis[] = axes.map((k) => ({ title: titles[k] }));
  const marks = pointMarks({ ...cloud, coordinates }, colours, colour);
  return {
    x,
    y,
    z,
    equalAxes: true,
    marks: marks.map((mark) => ({ ...mark, named, rows: hasRows ? mark.rows : undefined })),
  };
}

/** Tabs, unless there is only one. */
export const tabbed = (label: string, tabs: { title: string; blocks: Block[] }[]): Block[] =>
  tabs.length > 1 ? [{ type: 'tabs', label, tabs }] : tabs[0].blocks;

const FLIPS = ['Flip left to right', 'Flip top to bottom'];

/** The buttons that reverse the axes that are drawn across and up, which are given from 0. */
export const flipActions = (drawn: number[], flip: readonly number[] = []): Action[] =>
  drawn.slice(0, FLIPS.length).map((k, at) => {
    const toggled = flip.includes(k + 1) ? flip.filter((axis) => axis !== k + 1) : [...flip, k + 1];
    return {
      label: FLIPS[at],
      isMinor: true,
      options: { flip: toggled.length ? toggled.sort((a, b) => a - b) : undefined },
    };
  });

/** The button that adds a map's coordinates as columns, named after the analysis and `prefix`. */
export const addCoordinates = (id: string, prefix: string, label: string): Action => ({
  label,
  steps: [{ kind: 'attach', analysis: id, output: 'coordinates', into: `${id}_${prefix}` }],
});
