import { checkShape } from '../../../limits';
import type { ByteCursor } from '../cursor';

// The records before the data of an SPSS system file, as "System File Format" in PSPP's developer guide describes them.
// Their text stays bytes, because the record that names the encoding comes last.

/** A row is a run of slots: one for a number, and one for every eight bytes of a string. */
export const SLOT = 8;

export interface VariableRecord {
  slot: number;
  /** In bytes for a string, and 0 for a number. */
  width: number;
  shortName: Uint8Array;
  label?: Uint8Array;
  /** The type of its print format. */
  format: number;
  /** The first two of `missing` are the ends of a range. */
  hasMissingRange: boolean;
  missing: Uint8Array[];
  /** Many variables may share one list. */
  valueLabels: ValueLabel[];
}

export interface ValueLabel {
  value: Uint8Array;
  label: Uint8Array;
}

export const [UNCOMPRESSED, BYTECODE, ZLIB] = [0, 1, 2];

export interface Records {
  compression: number;
  /** What bytecode adds to a small whole number. */
  bias: number;
  /** A writer that could not go back to the header leaves it out. */
  rowCount?: number;
  slotCount: number;
  variables: VariableRecord[];
  weight?: VariableRecord;
  /** The contents of the extension records, by subtype. */
  extensions: Map<number, ByteCursor>;
}

const RECORDS = { variable: 2, valueLabels: 3, labelledVariables: 4, documents: 6, extension: 7, end: 999 };
export const LONGEST_SEGMENT = 255;
const CONTINUATION = -1;
const DOCUMENT_LINE = 80;

const slotsFor = (width: number) => Math.max(1, Math.ceil(width / SLOT));

function readHeader(file: ByteCursor) {
  file.take(64);
  // The layout code is 2 or 3, so its first byte tells the byte order.
  file.isLittleEndian = file.take(4)[0] !== 0;
  file.take(4);
  const [compression, weightIndex, rows] = file.list(3, () => file.int32());
  const bias = file.float64();
  file.take(84);
  if (![UNCOMPRESSED, BYTECODE, ZLIB].includes(compression) || !Number.isFinite(bias))
    throw file.faults.damaged('its header makes no sense');
  return { compression, weightIndex, bias, rowCount: rows < 0 ? undefined : rows };
}

/** `before` counts the bytes that the padding takes in besides the text. */
function takePadded(file: ByteCursor, length: number, unit: number, before = 0): Uint8Array {
  return file.take(unit * Math.ceil((before + length) / unit) - before).subarray(0, length);
}

function readVariable(file: ByteCursor, slot: number): VariableRecord {
  const [width, hasLabel, missingCount, print] = file.list(5, () => file.int32());
  if (width < CONTINUATION || width > LONGEST_SEGMENT || hasLabel >>> 1 || ![-3, -2, 0, 1, 2, 3].includes(missingCount))
    throw file.faults.damaged('the record of a variable makes no sense');
  const shortName = file.take(8);
  const label = hasLabel ? takePadded(file, file.unsigned(4), 4) : undefined;
  const missing = file.list(Math.abs(missingCount), () => file.take(SLOT));
  const format = (print >> 16) & 0xff;
  return { slot, width, shortName, label, format, hasMissingRange: missingCount < 0, missing, valueLabels: [] };
}

function readValueLabels(file: ByteCursor, bySlot: ReadonlyMap<number, VariableRecord>): void {
  const labels = file.list(file.int32(), () => ({
    value: file.take(SLOT),
    label: takePadded(file, file.unsigned(1), SLOT, 1),
  }));
  if (file.int32() !== RECORDS.labelledVariables) throw file.faults.damaged('value labels belong to no variable');
  for (let left = file.int32(); left > 0; left--) {
    const variable = bySlot.get(file.int32() - 1);
    if (!variable) throw file.faults.damaged('value labels belong to no variable');
    variable.valueLabels = labels;
  }
}

/** Leaves the cursor at the data. */
export function readRecords(file: ByteCursor): Records {
  const { weightIndex, ...header } = readHeader(file);
  const bySlot = new Map<number, VariableRecord>();
  const extensions = new Map<number, ByteCursor>();
  let [slotCount, nextSlot] = [0, 0];
  const brokenString = () => file.faults.damaged('the parts of a string variable do not add up');
  for (let type = file.int32(); type !== RECORDS.end; type = file.int32()) {
    if (type === RECORDS.variable) {
      const variable = readVariable(file, slotCount++);
      if ((variable.width === CONTINUATION) !== variable.slot < nextSlot) throw brokenString();
      if (variable.width === CONTINUATION) continue;
      checkShape(0, bySlot.set(variable.slot, variable).size);
      nextSlot += slotsFor(variable.width);
    } else if (type === RECORDS.valueLabels) readValueLabels(file, bySlot);
    else if (type === RECORDS.documents) file.take(DOCUMENT_LINE * file.int32());
    else if (type === RECORDS.extension) extensions.set(file.int32(), file.part(file.int32() * file.int32()));
    else throw file.faults.damaged('it has a record of no known kind');
  }
  if (slotCount !== nextSlot) throw brokenString();
  file.take(4);
  return { ...header, slotCount, variables: [...bySlot.values()], weight: bySlot.get(weightIndex - 1), extensions };
}
