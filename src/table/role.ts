import { quotedList } from '../core/words';
import { sortedPresent } from '../numeric/sort';
import { arrayOf, isEncoded, wholeOf, type Column } from './column';
import { distinctUpTo } from './distinct';

/** Why a column is no input unless it is asked for: it names things, or an analysis added it. */
export type Role = 'identifier' | 'result';

/** Up to this many values are groups to compare, whatever the column is called. */
export const FEW_GROUPS = 10;
/** A model cannot learn much about each of more levels than this. */
export const MANY_LEVELS = 100;
/** Text with more levels than this share of its rows hardly repeats. */
const NEARLY_ALL = 0.9;

const PEOPLE = 'customer|client|patient|subject|participant|respondent|user|person|student|employee|member|household';
const THINGS = 'account|invoice|order|transaction|ticket|store|shop|product|item|serial|case|record|policy|session';
const ID = new RegExp(
  `(^| )(id|identifier|uuid|guid)( \\d+)?$|^id |(^| )(${PEOPLE}|${THINGS}) ?(id|key|no|nr|number)$`,
);
const EMAIL = /^[^\s@]+@[^\s@]+$/;
const PERSON = new RegExp(`^(${PEOPLE})( code| name)?$`);

/** `customerID` and `CUSTOMER_ID` are both "customer id". */
export const wordsOfName = (name: string) =>
  name
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()
    .toLowerCase();

/** The row numbers of a data frame, which may have been sorted or filtered. Years start too far from 0. */
function isFrameIndex(column: Column): boolean {
  if (column.type !== 'number' || !column.mayBeIndex) return false;
  const sorted = sortedPresent(column.values);
  const isDistinctWhole = sorted.every((value, at) => Number.isInteger(value) && value !== sorted[at - 1]);
  return isDistinctWhole && sorted[0] >= 0 && 2 * sorted[0] <= sorted.at(-1)!;
}

const holdsEmails = (column: Column) =>
  column.type === 'category' && column.levels.length > FEW_GROUPS && column.levels.every((level) => EMAIL.test(level));

function isIdentifier(column: Column): boolean {
  if (isEncoded(column) || wholeOf(column) !== undefined) return false;
  if (isFrameIndex(column) || holdsEmails(column)) return true;
  if (column.type === 'date') return false;
  if (column.type === 'category' && column.levels.length > Math.max(2, NEARLY_ALL * column.codes.length)) return true;
  const name = wordsOfName(column.name);
  const isId = ID.test(name);
  if (!isId && !PERSON.test(name)) return false;
  // The numbers of three stores measure nothing, though their names would make a fair category.
  const most = isId && column.type === 'number' ? 2 : FEW_GROUPS;
  return (
    distinctUpTo(column, most) > most && arrayOf(column).every((cell) => Number.isInteger(cell) || Number.isNaN(cell))
  );
}

/** Whole numbers that rise by one from row to row. */
export const countsRows = (column: Column) =>
  column.type === 'number' &&
  Number.isInteger(column.values[0]) &&
  column.values.every((value, row, values) => value === values[0] + row);

const identifiers = new WeakMap<Column, boolean>();

/**
 * An identifier is a data frame's index, text that hardly repeats, email addresses, or text or whole numbers under a
 * name such as `customer_id`.
 */
export function roleOf(column: Column): Role | undefined {
  if (column.isResult) return 'result';
  if (!identifiers.has(column)) identifiers.set(column, isIdentifier(column));
  return identifiers.get(column) ? 'identifier' : undefined;
}

/** The items that are inputs unasked: those with no role. Where there is none, the added results are the data. */
export function unaskedAmong<Item>(items: readonly Item[], role: (item: Item) => Role | undefined): Item[] {
  const plain = items.filter((item) => !role(item));
  return plain.length ? plain : items.filter((item) => role(item) === 'result');
}

export const defaultInputs = <Kind extends Column>(columns: readonly Kind[]) => unaskedAmong(columns, roleOf);

const WORDS: Record<Role, [one: string, many: string]> = {
  identifier: ['looks like an identifier, and is', 'look like identifiers, and are'],
  result: ['is an added result, and is', 'are added results, and are'],
};

/** Says why these columns were left out. */
export const roleNotes = (leftOut: readonly Column[]) =>
  Object.entries(WORDS).flatMap(([role, [one, many]]) => {
    const names = leftOut.filter((column) => roleOf(column) === role).map(({ name }) => name);
    if (names.length === 0) return [];
    return [`${quotedList(names)} ${names.length > 1 ? many : one} not among the inputs unless chosen by name.`];
  });
