import {
  CONTINUATION,
  DESCRIPTION_KEY,
  FIELD,
  KEY_VALUE,
  MESSAGE,
  SCHEMA,
  TIMESTAMP,
  TYPES,
  UNITS,
} from '../../../arrow';
import { demand } from './faults';

/** What an Arrow schema says of a column beyond its Parquet type. */
export interface ArrowFieldFacts {
  /** Its dictionary lists its levels in their order. */
  isDictionary?: boolean;
  /** The levels, where the schema itself lists them. */
  levels?: string[];
  /** It is a duration, counted in these. */
  unitsASecond?: number;
  zone?: string;
  description?: string;
}

const UNITS_A_SECOND = [1, 1e3, 1e6, 1e9];
const decoder = new TextDecoder();

/** A table of FlatBuffers. A slot that is left out has its default. */
class FlatTable {
  private readonly view: DataView;
  private readonly start: number;

  /** From the place of an offset to it. */
  constructor(view: DataView, pointer: number) {
    this.view = view;
    this.start = this.follow(pointer);
  }

  byte(slot: number): number | undefined {
    const place = this.placeOf(slot);
    return place && this.view.getUint8(place);
  }

  table(slot: number): FlatTable | undefined {
    const place = this.placeOf(slot);
    return place ? new FlatTable(this.view, place) : undefined;
  }

  tables(slot: number): FlatTable[] {
    const { first, length } = this.vector(slot);
    return Array.from({ length }, (_, at) => new FlatTable(this.view, first + 4 * at));
  }

  text(slot: number): string {
    const { first, length } = this.vector(slot);
    return decoder.decode(new Uint8Array(this.view.buffer, first, length));
  }

  private follow(pointer: number): number {
    return pointer + this.view.getUint32(pointer, true);
  }

  private placeOf(slot: number): number | undefined {
    const vtable = this.start - this.view.getInt32(this.start, true);
    const entry = 4 + 2 * slot;
    const offset = entry < this.view.getUint16(vtable, true) && this.view.getUint16(vtable + entry, true);
    return offset ? this.start + offset : undefined;
  }

  private vector(slot: number) {
    const place = this.placeOf(slot);
    if (!place) return { first: 0, length: 0 };
    const length = this.view.getUint32(this.follow(place), true);
    demand(length <= this.view.byteLength);
    return { first: this.follow(place) + 4, length };
  }
}

/** Polars lists an Enum's levels as `3;low4;high`, with their lengths in bytes. */
function polarsLevels(list: string): string[] {
  const bytes = new TextEncoder().encode(list);
  const levels: string[] = [];
  for (let at = 0; at < bytes.length;) {
    const start = bytes.indexOf(';'.charCodeAt(0), at) + 1;
    const length = Number(decoder.decode(bytes.subarray(at, start - 1)));
    demand(start > at && length >= 0);
    levels.push(decoder.decode(bytes.subarray(start, (at = start + length))));
  }
  return levels;
}

function fieldOf(field: FlatTable): ArrowFieldFacts {
  const [kind, type] = [field.byte(FIELD.typeType), field.table(FIELD.type)];
  const pairs = field.tables(FIELD.metadata).map((pair) => [pair.text(KEY_VALUE.key), pair.text(KEY_VALUE.value)]);
  const valueOf = (wanted: string) => pairs.find(([key]) => key === wanted)?.[1];
  const listed = valueOf('_PL_ENUM_VALUES2');
  // The dictionary of a Polars Categorical is only in order of arrival.
  const isUnordered = pairs.some(([key]) => key.startsWith('_PL_CATEGORICAL'));
  return {
    isDictionary: field.table(FIELD.dictionary) !== undefined && !isUnordered,
    levels: listed === undefined ? undefined : polarsLevels(listed),
    unitsASecond: kind === TYPES.duration ? UNITS_A_SECOND[type?.byte(TIMESTAMP.unit) ?? UNITS.millisecond] : undefined,
    zone: kind === TYPES.timestamp ? type?.text(TIMESTAMP.zone) : undefined,
    description: valueOf(DESCRIPTION_KEY),
  };
}

/** The fields of a file's Arrow schema, if it has one, by name. */
export function arrowFields(base64?: string): Map<string, ArrowFieldFacts> {
  if (!base64) return new Map();
  const view = new DataView(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)).buffer);
  // Before Arrow 0.15 only the length came first.
  const message = new FlatTable(view, view.getInt32(0, true) === CONTINUATION ? 8 : 4);
  const fields = message.table(MESSAGE.header)?.tables(SCHEMA.fields) ?? [];
  return new Map(fields.map((field) => [field.text(FIELD.name), fieldOf(field)]));
}
