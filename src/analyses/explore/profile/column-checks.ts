import { counted, percent, quoted, whole } from '../../../core/words';
import { areDateCodes } from '../../../table/calendar';
import { MANY_LEVELS } from '../../../table/role';
import { isNamedAsKey } from '../../choose';
import { dropping, namesOf, type Fix, type QualityCheck, type Profiled } from './finding';

// Faults for which a whole column is best left out.

/** Fewer values than this may all differ by chance. */
const ENOUGH_VALUES = 15;

function isIdentifier(column: Profiled): boolean {
  const { name, present, distinct } = column;
  if (present < ENOUGH_VALUES || column.type === 'date' || column.isProse || column.isEncoded) return false;
  if (column.role === 'identifier') return true;
  if (column.type === 'category') return distinct >= 0.95 * present || (distinct > MANY_LEVELS && isNamedAsKey(name));
  return column.countsRows || (column.allWhole && distinct >= 0.95 * present && isNamedAsKey(name));
}

const encoding = (columns: Profiled[]): Fix => ({
  label: 'Encode by the target',
  steps: [{ kind: 'encode', columns: namesOf(columns) }],
});

/** A level's mean says something only where other rows share the level. */
const repeats = ({ distinct, present }: Profiled) => 2 * distinct <= present;

export const empty: QualityCheck = {
  tag: 'Empty',
  level: 'warning',
  find: (columns) => columns.filter(({ present }) => present === 0),
  one: () => 'has no values, so whatever needs complete rows would have none.',
  many: 'are empty',
  fixes: (columns) => [dropping(columns)],
};

export const identifiers: QualityCheck = {
  tag: 'Identifier',
  level: 'warning',
  find: (columns) => columns.filter(isIdentifier),
  one: ({ distinct, role }, rows) =>
    `looks like an identifier, with ${whole(distinct)} different values in ${counted(rows, 'row')}. ` +
    (role ? 'It is no input unless you choose it.' : 'A model can only memorise it.'),
  many: 'look like identifiers',
  fixes: (columns) => [dropping(columns), ...(columns.every(repeats) ? [encoding(columns)] : [])],
};

export const prose: QualityCheck = {
  tag: 'Text',
  level: 'advice',
  find: (columns) =>
    columns.filter(
      ({ isProse, isEncoded, distinct, present }) =>
        isProse && !isEncoded && distinct > Math.min(MANY_LEVELS, present / 2),
    ),
  one: ({ distinct }) => `is free text, with ${whole(distinct)} different values. A model can use the words in it.`,
  many: 'are free text',
  fixes: (columns) => [
    { label: 'Make columns of its words', steps: columns.map(({ name }) => ({ kind: 'words', column: name })) },
    dropping(columns),
  ],
};

export const constants: QualityCheck = {
  tag: 'Constant',
  level: 'advice',
  find: (columns, rows) => columns.filter(({ distinct, present }) => distinct === 1 && present === rows && rows > 1),
  one: (column) =>
    `is ${column.type === 'category' ? quoted(column.mode!) : column.min} in every row, so it explains nothing.`,
  many: 'are constant',
  fixes: (columns) => [dropping(columns)],
};

export const manyLevels: QualityCheck = {
  tag: 'Many levels',
  level: 'advice',
  find: (columns) =>
    columns.filter(({ type, distinct, isEncoded }) => type === 'category' && distinct > MANY_LEVELS && !isEncoded),
  one: ({ distinct, modeCount }, rows) =>
    `has ${counted(distinct, 'level')}, more than most models can use. The commonest is in ${percent(modeCount / rows)} of rows.`,
  many: `have over ${MANY_LEVELS} levels`,
  fixes: (columns) => [
    {
      label: 'Keep the 20 commonest',
      steps: columns.map(({ name }) => ({ kind: 'lump', column: name, most: 20, minShare: 0 })),
    },
    encoding(columns),
    dropping(columns),
  ],
};

const isNamedAsDate = (name: string) =>
  /(^|[^a-z])(date|datum|fecha|timestamp|dob)([^a-z]|$)/i.test(name.replace(/([a-z])([A-Z])/g, '$1 $2'));

export const codedDates: QualityCheck = {
  tag: 'Dates as numbers',
  level: 'advice',
  find: (columns) =>
    columns.filter(
      (column) => column.type === 'number' && isNamedAsDate(column.name) && areDateCodes(column.min!, column.max!),
    ),
  one: () => 'is named as a date but holds numbers, as when a spreadsheet writes 45352 or 20240301 for 1 March 2024.',
  many: 'look like dates written as numbers',
  fixes: (columns) => [{ label: 'Read as dates', steps: [{ kind: 'convert', columns: namesOf(columns), to: 'date' }] }],
};
