import { CONTINUATION, DESCRIPTION_KEY, DICTIONARY, FIELD, KEY_VALUE, MESSAGE, SCHEMA } from '../arrow';

/** A value of FlatBuffers: a number or a flag, a text, a list of tables, or a table with a value in each slot. */
type Flat = number | string | FlatTable[] | FlatTable;
type FlatTable = { [slot: number]: Flat | undefined };

export interface ArrowField {
  name: string;
  description?: string;
  /** One of `TYPES`, with its own table. */
  type: [kind: number, details: FlatTable];
  dictionary?: { isOrdered: boolean };
}

/** Each slot gets room for the widest number. A narrower one is read from its first bytes. */
const SLOT_BYTES = 8;
const [VERSION_5, SCHEMA_HEADER] = [4, 1];
const INT32: FlatTable = { 0: 32, 1: 1 };

/** Lays each value out before those that it points to, so that every offset leads forward. */
function flatBuffer(root: FlatTable): number[] {
  const bytes: number[] = [];
  function put(at: number, value: number, size: number): void {
    for (let byte = 0; byte < size; byte++) bytes[at + byte] = byte < 4 ? (value >> (8 * byte)) & 255 : 0;
  }
  const append = (value: number, size: number) => put(bytes.length, value, size);
  const align = () => append(0, -bytes.length & (SLOT_BYTES - 1));
  const pointTo = (at: number, value: Exclude<Flat, number>) => put(at, place(value) - at, 4);

  function placeTable(table: FlatTable): number {
    const slots = Array.from({ length: Math.max(-1, ...Object.keys(table).map(Number)) + 1 }, (_, slot) => table[slot]);
    const offsetOf = (slot: number) => SLOT_BYTES * (slot + 1);
    const vtable = bytes.length;
    const offsets = slots.map((value, slot) => (value === undefined ? 0 : offsetOf(slot)));
    for (const entry of [4 + 2 * slots.length, offsetOf(slots.length), ...offsets]) append(entry, 2);
    align();
    const start = bytes.length;
    append(start - vtable, SLOT_BYTES);
    for (const value of slots) append(typeof value === 'number' ? value : 0, SLOT_BYTES);
    for (const [slot, value] of slots.entries())
      if (value !== undefined && typeof value !== 'number') pointTo(start + offsetOf(slot), value);
    return start;
  }

  function place(value: Exclude<Flat, number>): number {
    align();
    const start = bytes.length;
    if (typeof value === 'string') {
      const text = new TextEncoder().encode(value);
      append(text.length, 4);
      for (const byte of [...text, 0]) bytes.push(byte);
    } else if (Array.isArray(value)) {
      append(value.length, 4 + 4 * value.length);
      value.forEach((item, at) => pointTo(start + 4 + 4 * at, item));
    } else return placeTable(value);
    return start;
  }

  append(CONTINUATION, 4);
  append(0, 8);
  pointTo(8, root);
  align();
  put(4, bytes.length - 8, 4);
  return bytes;
}

const fieldTable = ({ name, description, type: [kind, details], dictionary }: ArrowField, id: number): FlatTable => ({
  [FIELD.name]: name,
  [FIELD.nullable]: 1,
  [FIELD.typeType]: kind,
  [FIELD.type]: details,
  [FIELD.dictionary]: dictionary && {
    [DICTIONARY.id]: id,
    [DICTIONARY.indexType]: INT32,
    [DICTIONARY.isOrdered]: Number(dictionary.isOrdered),
  },
  [FIELD.children]: [],
  [FIELD.metadata]: description ? [{ [KEY_VALUE.key]: DESCRIPTION_KEY, [KEY_VALUE.value]: description }] : undefined,
});

/** An Arrow schema, as Parquet's metadata holds it. */
export function arrowSchema(fields: readonly ArrowField[]): string {
  const bytes = flatBuffer({
    [MESSAGE.version]: VERSION_5,
    [MESSAGE.headerType]: SCHEMA_HEADER,
    [MESSAGE.header]: { [SCHEMA.fields]: fields.map(fieldTable) },
  });
  return btoa(bytes.map((byte) => String.fromCharCode(byte)).join(''));
}
