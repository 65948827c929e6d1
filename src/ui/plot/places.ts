import type { Mark } from '../../present/figure';
import { sidesOf, type Side } from './categories';

/** Where a mark reaches on one side of its panel. */
export function placesOf(mark: Mark, side: Side): readonly (number | string | null)[] {
  switch (mark.type) {
    case 'points':
    case 'line':
    case 'heatmap':
      return mark[side];
    case 'band':
      return side === 'x' ? mark.x : [...mark.low, ...mark.high];
    case 'bars':
      if (side === sidesOf(mark.horizontal).along) return mark.at;
      return mark.bases?.flatMap((base, at) => [base, base + mark.lengths[at]]) ?? [0, ...mark.lengths];
    case 'series':
      return side === sidesOf(mark.horizontal).along ? mark.at : mark.values;
    case 'boxes':
      return mark.boxes.flatMap(({ low, high }) => [low, high]);
    case 'intervals':
      return [...mark.low, ...mark.high];
    case 'rule':
      return mark.axis === side ? [mark.at] : [];
  }
}
