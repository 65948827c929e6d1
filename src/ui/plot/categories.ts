import type { Mark, Panel } from '../../present/figure';

export const SIDES = ['x', 'y'] as const;
export type Side = (typeof SIDES)[number];

/** The side that a mark's places run along, and the one that its values reach across. */
export const sidesOf = (horizontal?: boolean): Record<'along' | 'across', Side> =>
  horizontal ? { along: 'y', across: 'x' } : { along: 'x', across: 'y' };

/** Of the distance between two categories. */
export const BAR_WIDTH = 0.68;

function positionsOn(mark: Mark, side: Side): readonly (number | string)[] {
  if (mark.type === 'points' || mark.type === 'heatmap') return mark[side];
  if (mark.type === 'bars') return side === (mark.horizontal ? 'y' : 'x') ? mark.at : [];
  if (mark.type === 'boxes') return side === sidesOf(!mark.upright).along ? mark.boxes.map(({ name }) => name) : [];
  return mark.type === 'intervals' && side === 'y' ? mark.names : [];
}

/**
 * The categories along one side of a panel, and each one's place. They are drawn on a plain number axis, so that
 * plotly never interprets the user's text.
 */
export function categoriesOf(panel: Panel, side: Side) {
  const given = panel[side].names;
  if (given) return { names: given, placeOf: (position: number | string) => Number(position) };
  const positions = panel.marks.flatMap((mark) => positionsOn(mark, side));
  const isCategorical = panel[side].scale === 'category' || positions.some((position) => typeof position === 'string');
  const names = isCategorical ? [...new Set(positions.map(String))] : [];
  const places = new Map(names.map((name, place) => [name, place]));
  return { names, placeOf: (position: number | string) => places.get(String(position)) ?? Number(position) };
}

export type Categories = Record<Side, ReturnType<typeof categoriesOf>>;
