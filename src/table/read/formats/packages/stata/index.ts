import { shortestSingle } from '../../../../../numeric/single-precision';
import { GAP } from '../../../../column';
import type { DeclaredTable } from '../../../declared';

import { headRows } from '../../../source';
import { ByteCursor, faultsOf, unsignedAt, dataViewOf } from '../cursor';
import { Decoding } from '../decoding';
import { declaredTable, rowsInBlock, type PackageFile } from '../table';
import { TextCodes } from '../texts';
import { finishNumbers, finishTexts, roomForCodes, roomForNumbers, type FinishedVariable } from '../variable';
import { clockOf } from './clock';
import { FIRST_UNICODE, readLayout, strLKey, type StataField, type StataLayout, type StataNumberType } from './layout';

/** Each type's value for `.`, the plain gap. Those above it are `.a` to `.z`. */
const MISSING: Record<StataNumberType, number> = {
  byte: 101,
  int: 32_741,
  long: 2_147_483_621,
  float: 2 ** 127,
  double: 2 ** 1023,
};

/** How many of a strL cell's eight bytes name the variable. The rest name the row. */
const STRL_VARIABLE_BYTES: Record<number, number> = { 117: 4, 118: 2, 119: 3 };

interface Context extends StataLayout {
  file: ByteCursor;
  decoding: Decoding;
  labelsOf(field: StataField): ReadonlyMap<number, string>;
}

/** Gathers one variable, a run of rows at a time. */
interface Gatherer {
  take(start: number, end: number): void;
  finish(): FinishedVariable;
}

const headOf = ({ name, label }: StataField, decoding: Decoding) => ({
  name: decoding.text(name),
  description: decoding.text(label),
});

function numberAt(view: DataView, at: number, type: StataNumberType, isLittleEndian: boolean): number {
  switch (type) {
    case 'byte':
      return view.getInt8(at);
    case 'int':
      return view.getInt16(at, isLittleEndian);
    case 'long':
      return view.getInt32(at, isLittleEndian);
    case 'float':
      return view.getFloat32(at, isLittleEndian);
    case 'double':
      return view.getFloat64(at, isLittleEndian);
  }
}

function numberGatherer(field: StataField, type: StataNumberType, context: Context): Gatherer {
  const { data, rowBytes, rowCount, decoding } = context;
  const { isLittleEndian } = context.file;
  const [view, missing, labels] = [dataViewOf(data), MISSING[type], context.labelsOf(field)];
  const values = roomForNumbers(rowCount, labels);
  let extendedGaps = 0;
  return {
    take(start, end) {
      for (let row = start; row < end; row++) {
        const value = numberAt(view, row * rowBytes + field.offset, type, isLittleEndian);
        values[row] = value < missing ? value : NaN;
        if (value > missing) extendedGaps++;
      }
    },
    finish() {
      // A whole number is exact as it is, and may be an identifier, a code or a time.
      if (type === 'float') values.forEach((value, row) => value % 1 && (values[row] = shortestSingle(value)));
      const finished = finishNumbers({
        ...headOf(field, decoding),
        values,
        labels,
        clock: clockOf(field.format, values),
      });
      return { ...finished, declaredGaps: extendedGaps };
    },
  };
}

function textGatherer(
  field: StataField,
  { file, release, data, rowBytes, rowCount, strLs, decoding }: Context,
): Gatherer {
  const head = headOf(field, decoding);
  const codes = roomForCodes(rowCount);
  const index = new TextCodes(head.name, decoding);
  // Many cells may point to one long string, which is then looked at once.
  const strLCodes = new Map([[strLKey(0, 0), GAP]]);
  let binaryCells = 0;
  function strLCode(at: number): number {
    const split = STRL_VARIABLE_BYTES[release];
    const [variable, row] = [
      unsignedAt(data, at, split, file.isLittleEndian),
      unsignedAt(data, at + split, 8 - split, file.isLittleEndian),
    ];
    const key = strLKey(variable, row);
    if (strLCodes.has(key)) return strLCodes.get(key)!;
    if (!strLs.has(key)) throw file.faults.damaged('a long string is missing');
    const bytes = strLs.get(key);
    if (bytes) strLCodes.set(key, index.codeOf(bytes, 0, bytes.length));
    else binaryCells++;
    return strLCodes.get(key) ?? GAP;
  }
  return {
    take(start, end) {
      for (let row = start; row < end; row++) {
        const at = row * rowBytes + field.offset;
        codes[row] = field.type === 'strL' ? strLCode(at) : index.codeOf(data, at, field.width);
      }
    },
    finish: () => ({ ...finishTexts({ ...head, codes, texts: index.texts, labels: new Map() }), binaryCells }),
  };
}

function readLabels(table: ByteCursor, decoding: Decoding): Map<number, string> {
  const [count, length] = [table.int32(), table.int32()];
  const [offsets, values] = [0, 1].map(() => table.list(count, () => table.int32()));
  const text = table.take(length);
  if (offsets.some((offset) => offset < 0 || offset > length)) throw table.faults.damaged('a value label is missing');
  const pairs = values.map((value, at) => [value, decoding.text(text.subarray(offsets[at]))] as const);
  return new Map(pairs.filter(([value]) => value < MISSING.long));
}

/** Reads a dta file. */
export function load({ name, bytes, encoding, isPreview }: PackageFile): DeclaredTable {
  const file = new ByteCursor(bytes, faultsOf('Stata', name));
  const layout = readLayout(file, name);
  const { fields, weight } = layout;
  const decoding = new Decoding(layout.release >= FIRST_UNICODE ? 'utf-8' : undefined, encoding);
  const rowCount = Math.min(layout.rowCount, isPreview ? headRows(fields.length) : Infinity);
  const labelSets = new Map(Array.from(layout.labelSets, ([key, table]) => [key, readLabels(table, decoding)]));
  const labelsOf = ({ labelSet }: StataField) => labelSets.get(labelSet) ?? new Map<number, string>();
  const context = { ...layout, rowCount, file, decoding, labelsOf };
  const gatherers = fields.map((field) =>
    field.type === 'str' || field.type === 'strL'
      ? textGatherer(field, context)
      : numberGatherer(field, field.type, context),
  );
  const blockRows = rowsInBlock(layout.rowBytes);
  for (let start = 0; start < rowCount; start += blockRows)
    for (const each of gatherers) each.take(start, Math.min(rowCount, start + blockRows));
  const finished = gatherers.map((each) => each.finish());
  return declaredTable('stata', finished, decoding, weight && decoding.text(weight));
}
