import type { TableColumn } from '../../present/presentation';

// In letters.
const WIDEST_LEAST = 26;
const SHORT_NAME = 16;
const ROOM_FOR_NUMBERS = 17;
const NARROWEST_TABLE = 58;

/** Each column's `least` keeps long names to a few lines. The table's `most` keeps a few columns within the eye's reach. */
export function widthsOf(columns: readonly TableColumn[], texts: readonly string[][]) {
  const longest = columns.map((_, at) => texts.reduce((most, row) => Math.max(most, row[at].length), 0));
  const least = columns.map(({ title, format }, at) =>
    Math.min(
      WIDEST_LEAST,
      Math.max(
        title.length / 4,
        format === 'text' ? longest[at] / 2.5 : 0,
        at === 0 ? Math.min(SHORT_NAME, longest[0]) : 0,
      ),
    ),
  );
  const most = columns.reduce(
    (sum, { title }, at) => sum + Math.max(ROOM_FOR_NUMBERS, title.length + 3, longest[at] + 3),
    0,
  );
  return {
    least: least.map((letters) => `min(${Math.round(letters)}ch, 36cqi)`),
    most: `${Math.max(NARROWEST_TABLE, most)}ch`,
  };
}
