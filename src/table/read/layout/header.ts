import { splitAffixes } from '../affixes';
import { readDuration } from '../durations';
import {
  filledLengthOf,
  filledIn,
  holdsValues,
  cellKindOf,
  kindsOf,
  namesValues,
  type Kinds,
  type TextRow,
} from './rows';

const UNIT = /^[[(].*[\])]$/;
const STAND_IN = /^(unknown|missing|none|pending|tb[acd])$/i;

/** Whether numbers in a row look like headings, such as years or wavelengths, above numbers that do not. */
function numbersAreHeadings(row: TextRow, body: readonly TextRow[], kinds: Kinds): boolean {
  const columns = [...kinds.keys()].filter((at) => kinds[at] === 'number' && cellKindOf(row[at]) === 'number');
  const numbersOf = (cells: TextRow) => columns.map((at) => Number(cells[at]));
  const isYear = (value: number) => Number.isInteger(value) && value >= 1900 && value <= 2100;
  const rises = (values: number[]) => values.every((value, at) => at === 0 || value > values[at - 1]);
  const steps = (values: number[]) => values.every((value, at) => value === values[0] + at);
  const patterns = [
    (values: number[]) => values.length > 0 && values.every(isYear),
    (values: number[]) => values.length > 2 && steps(values),
    (values: number[]) => values.length > 4 && rises(values),
  ];
  const hasEmptyCorner =
    row[0] === '' && filledIn(row) === row.length - 1 && !kinds[0] && body.every(([first]) => first);
  return (
    hasEmptyCorner || patterns.some((fits) => fits(numbersOf(row)) && !body.some((other) => fits(numbersOf(other))))
  );
}

export function guessHeader(row: TextRow, body: readonly TextRow[]): { isHeader: boolean; isSure: boolean } {
  const kinds = kindsOf(body.slice(0, 30), row.length);
  if (body.length === 0) return { isHeader: row.some((text) => cellKindOf(text) === 'word'), isSure: true };
  if (namesValues(row, kinds)) {
    const values = kinds.filter((kind, at) => kind === cellKindOf(row[at])).length;
    return {
      isHeader: true,
      isSure: 2 * values <= kinds.filter(Boolean).length || numbersAreHeadings(row, body, kinds),
    };
  }
  const words = [...kinds.keys()].filter((at) => !kinds[at] && row[at]);
  const recurring = words.filter((at) => body.some((other) => other[at] === row[at])).length;
  if (!holdsValues(row, kinds)) {
    const isHeader = 2 * recurring <= words.length;
    return { isHeader, isSure: isHeader };
  }
  if (recurring === 0 && numbersAreHeadings(row, body, kinds)) return { isHeader: true, isSure: words.length > 0 };
  return { isHeader: false, isSure: recurring > 0 || words.length === 0 };
}

/** Whether a row names groups of columns, each once or over and over, above the row that names every column. */
export function namesGroups(row: TextRow, [names = [], ...body]: readonly TextRow[]): boolean {
  const spans = row.slice(1, names.length).includes('') || 2 * new Set(row.filter(Boolean)).size <= filledIn(row);
  const isName = (text: string) => cellKindOf(text) === 'word' && !UNIT.test(text) && !STAND_IN.test(text);
  if (!spans || !names.every(isName) || new Set(names).size < Math.max(names.length, row.length)) return false;
  if (names.some((name, at) => body.some((other) => other[at] === name))) return false;
  const kinds = kindsOf(body.slice(0, 30), names.length);
  if (holdsValues(row, kinds)) return false;
  const columns = kinds.map((_, at) => body.map((other) => other[at]).filter((text) => cellKindOf(text) !== 'gap'));
  if (columns.some((cells, at) => kinds[at] && cells.every((text) => cellKindOf(text) !== 'word'))) return true;
  // Among words, a name shows by being none of a column's few levels. In one column alone it may be a rare level.
  return columns.filter((cells) => cells.length > 0 && 2 * new Set(cells).size <= cells.length).length > 1;
}

/** The lower row without the headings that a merge copied down from the upper one. */
export const withoutMergedDown = (lower: TextRow, upper: TextRow, body: readonly TextRow[]) =>
  lower.map((text, at) =>
    text === upper[at] && cellKindOf(text) === 'word' && !body.some((row) => row[at] === text) ? '' : text,
  );

/** pandas names its index in a row of its own, under a header of several rows. Later rows like it would be a report's sections. */
export function namesIndex(row: TextRow, body: readonly TextRow[]): boolean {
  const width = filledLengthOf(row);
  const firstValue = kindsOf(body.slice(0, 30), row.length).findIndex(Boolean);
  return width === firstValue && body.every((other) => filledLengthOf(other) > width && other[0] !== row[0]);
}

/** R's `write.table` gives no heading to its first column, of row names. */
export function hasRowNames(headings: TextRow, body: readonly TextRow[], separator?: string): boolean {
  const isOneShort = body.every((row) => row.length === headings.length + 1) && body.some((row) => row.at(-1));
  const areNames = separator === ',' ? body.every(([first], at) => first === String(at + 1)) : true;
  return isOneShort && areNames && new Set(body.map(([first]) => first)).size === body.length;
}

/** A number with a unit, a bound or a footnote's mark, or a time. */
const isWrittenValue = (text: string) => splitAffixes(text) !== undefined || !Number.isNaN(readDuration(text));

/** Qualtrics' third header row. */
const holdsImportIds = (row: TextRow) =>
  row.every((text) => !text || text.startsWith('{"ImportId"')) && row.some(Boolean);

const ANSWER_KIND = /^(Open-Ended )?Response$/;

/** SurveyMonkey's second header row, which is blank under the respondent's id and gives each answer's kind or option. */
export const holdsAnswerKinds = (row: TextRow, body: readonly TextRow[]) =>
  row[0] === '' &&
  body.every(([first]) => first) &&
  row.some((text, at) => ANSWER_KIND.test(text) && !body.some((other) => other[at] === text));

const isPhrase = (text: string) => /\p{L}\s+\p{L}/u.test(text) && cellKindOf(text) === 'word';

const NO_ANSWER = /^(not?|don.t|prefer)\s/i;

/** Whether a row is all phrases, above columns that are mostly values, single words or a few levels. */
function standsOutInPhrases(row: TextRow, body: readonly TextRow[], kinds: Kinds): boolean {
  if (row.length < 3 || body.length < 3 || !row.every((text) => isPhrase(text) && !NO_ANSWER.test(text))) return false;
  const words = kinds.flatMap((kind, at) => (kind ? [] : [body.map((other) => other[at] ?? '')]));
  const unlike = words.filter((cells) => !cells.some(isPhrase) || 2 * new Set(cells).size <= cells.length);
  return 2 * unlike.length > words.length;
}

/** Whether a row under the header holds a survey's questions, or their ids. */
export function holdsQuestions(row: TextRow, body: readonly TextRow[]): boolean {
  const [next = []] = body;
  if (holdsImportIds(row) || holdsImportIds(next) || holdsAnswerKinds(row, body)) return true;
  const kinds = kindsOf(body.slice(0, 30), row.length);
  if (body.length === 0) return false;
  if (holdsValues(row, kinds) || row.some((text, at) => text && body.some((other) => other[at] === text))) return false;
  const asks = (text = '') => /\S\s*[?？]$/.test(text) && text.length > 3;
  if (standsOutInPhrases(row, body, kinds)) return true;
  // Among words alone, the rows may be questions themselves, as in a quiz.
  return kinds.some(Boolean)
    ? row.some((text, at) => kinds[at] && asks(text))
    : 2 * row.filter(asks).length > row.length && !next.some(asks);
}

/** What a row under the header says of each column, where it is more than a name or a unit. */
export const descriptionsIn = (row: TextRow, headings: TextRow) =>
  row.map((text, at) =>
    text !== headings[at] && /\p{L}\s+\S|[?？]$/u.test(text) && !UNIT.test(text) && !ANSWER_KIND.test(text)
      ? text
      : undefined,
  );

/** Whether the row under the header gives units or descriptions, or is a ruled line, and so is no data. */
export function isSubheading(row: TextRow, body: readonly TextRow[]): boolean {
  if (row.every((text) => /^(:?[-=+]{3,}:?|-?)$/.test(text)) && row.some((text) => text.length > 1)) return true;
  const kinds = kindsOf(body.slice(0, 30), row.length);
  if (body.length < 2 || !kinds.some(Boolean) || holdsValues(row, kinds)) return false;
  if (row.some((text, at) => kinds[at] && isWrittenValue(text))) return false;
  const words = row.filter((text, at) => kinds[at] && cellKindOf(text) === 'word');
  if (words.some((word) => STAND_IN.test(word))) return false;
  if (words.some((word) => body.some((other) => other.includes(word)))) return false;
  const hasNoLabels = !kinds.every(Boolean) && kinds.every((kind, at) => kind || !row[at]);
  const areUnits = words.length > 0 ? hasNoLabels || words.every((word) => UNIT.test(word)) : false;
  const isOnlyDashes = row.every((text) => !text || text === '-') && !body.some((other) => other.includes('-'));
  return areUnits || new Set(words).size > 1 || ((hasNoLabels || isOnlyDashes) && row.includes('-'));
}

/** Distinct names for the columns: `Column 3` for a blank heading, and `weight (2)` for a repeated one. */
export function namesFor(headings: TextRow): string[] {
  const wanted = headings.map((heading) =>
    heading.trim().replace(/\s+/g, (spaces) => (/[^ ]/.test(spaces) ? ' ' : spaces)),
  );
  const reserved = new Set(wanted);
  const copies = new Map<string, number>();
  return wanted.map((heading, at) => {
    const base = heading || `Column ${at + 1}`;
    const isFirst = heading ? !copies.has(base) : !reserved.has(base);
    let copy = isFirst ? 1 : (copies.get(base) ?? 1) + 1;
    while (copy > 1 && reserved.has(`${base} (${copy})`)) copy++;
    const name = copy === 1 ? base : `${base} (${copy})`;
    if (heading) copies.set(base, copy);
    reserved.add(name);
    return name;
  });
}
