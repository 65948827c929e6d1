import { isFlatColumn } from 'hyparquet/src/schema.js';
import { lastingBuffer } from '../../../../core/memory';
import { counted, quoted } from '../../../../core/words';
import type { Running } from '../../../../core/work';
import { sumBy } from '../../../../numeric/summary';
import type { CategoryColumn, Column } from '../../../column';
import { asCategory } from '../../../levels';
import { demand, explained } from './faults';
import type { LoadedField } from './field';
import { decodeFlat, NUMBERS, type FlatGroup } from './flat';
import { decodeNested } from './nested';
import { DAYS_A_MONTH, numberTypeOf, type NumberType } from './numbers';
import { isIndexed, pagesOf } from './pages';
import { periodsOf } from './periods';
import { Levels, textDecoder } from './texts';
import { physicalValues, type Encoded } from './values';

interface Decoded {
  column: Column;
  notes: string[];
}

/** The largest size of each kind of value. That of a date is JavaScript's. */
const LARGEST = { number: Number.MAX_VALUE, duration: Number.MAX_VALUE, whole: Number.MAX_SAFE_INTEGER, date: 8.64e15 };

const rowCountOf = ({ groups }: LoadedField) => sumBy(groups, ({ rows }) => rows);
const elementOf = ({ leaves }: LoadedField) => leaves[0][1].element;

function hasBeyond(values: Float64Array, largest: number): boolean {
  for (let at = 0; at < values.length; at++) if (Math.abs(values[at]) > largest) return true;
  return false;
}

/** Makes gaps of the values that are too large, and gives their rows' numbers. */
function clearBeyond(values: Float64Array, largest: number): Int32Array {
  const rows: number[] = [];
  for (let row = 0; row < values.length; row++) {
    if (!(Math.abs(values[row]) > largest)) continue;
    values[row] = NaN;
    rows.push(row + 1);
  }
  return Int32Array.from(rows);
}

/** Nothing if they are whole numbers that a double cannot hold. */
function* readNumbers(field: LoadedField, groups: FlatGroup[], type: NumberType): Running<Decoded | undefined> {
  const { name } = field;
  const largest = LARGEST[type.kind];
  const values = new Float64Array(lastingBuffer(8 * rowCountOf(field)));
  let mayBeBeyond = false;
  function decode(encoded: Encoded, into: Float64Array): void {
    type.convert(physicalValues(encoded, elementOf(field)), into);
    mayBeBeyond ||= hasBeyond(into, largest);
  }
  yield* decodeFlat(groups, { ...NUMBERS, decode }, values);
  const beyond = mayBeBeyond ? clearBeyond(values, largest) : new Int32Array();
  if (type.kind === 'whole' && beyond.length) return undefined;
  if (type.kind === 'date') {
    const cells = counted(
      beyond.length,
      'date lies beyond the calendar and is',
      'dates lie beyond the calendar and are',
    );
    const notes = beyond.length ? [`In ${quoted(name)} ${cells} read as missing.`] : [];
    return { column: { type: 'date', name, values }, notes };
  }
  const column: Column = { type: 'number', name, values };
  if (type.kind === 'duration') column.isDuration = true;
  if (beyond.length) column.infiniteRows = beyond;
  return { column, notes: type.hasMonths ? [`In ${quoted(name)} a month counts as ${DAYS_A_MONTH} days.`] : [] };
}

/** `fill` gives each row its code among up to `most` texts. */
function* readTexts(
  field: LoadedField,
  most: number,
  fill: (levels: Levels, codes: Int32Array) => Running<void>,
): Running<Decoded> {
  const { name, levels: listed = [], isDictionary, isCategorical } = field;
  const levels = new Levels(name, most + listed.length);
  for (const level of listed) levels.codeOf(level);
  const codes = new Int32Array(lastingBuffer(4 * rowCountOf(field)));
  yield* fill(levels, codes);
  // Only a dictionary of texts is stored as it was given. Any other is built again from the rows.
  const hasOrder = (isDictionary || isCategorical) && elementOf(field).type === 'BYTE_ARRAY';
  const column: CategoryColumn = {
    type: 'category',
    name,
    codes,
    levels: hasOrder ? levels.arrived : levels.sort(codes),
  };
  return { column, notes: [] };
}

function* readField(field: LoadedField): Running<Decoded> {
  const [leaf] = field.leaves;
  if (!isFlatColumn(leaf))
    return yield* readTexts(field, rowCountOf(field), (levels, codes) => decodeNested(field, levels, codes));
  const groups = field.groups.map(({ rows, chunks: [chunk] }) => {
    demand(chunk.valueCount >= rows);
    return { rows, pages: pagesOf(chunk, leaf) };
  });
  const element = elementOf(field);
  const stored = numberTypeOf(element, field.unitsASecond);
  const type = stored && field.frequency ? periodsOf(stored, field.frequency) : stored;
  const numbers = type && (yield* readNumbers(field, groups, type));
  if (numbers) return field.isCategorical ? { ...numbers, column: asCategory(numbers.column) } : numbers;
  const spelled = groups.flatMap(({ pages }) => pages).filter((page) => !isIndexed(page));
  const most = element.type === 'BOOLEAN' ? 2 : sumBy(spelled, ({ count }) => count);
  return yield* readTexts(field, most, (levels, codes) => decodeFlat(groups, textDecoder(element, levels), codes));
}

/** Finished columns from their chunks. */
export function* decodeFields(fields: readonly LoadedField[], fileName: string): Running<Decoded[]> {
  const decoded: Decoded[] = [];
  for (const field of fields) {
    try {
      const { column, notes } = yield* readField(field);
      decoded.push({ column: field.description ? { ...column, description: field.description } : column, notes });
    } catch (error) {
      throw explained(error, fileName, field.name);
    }
  }
  return decoded;
}
