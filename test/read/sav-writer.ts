import { deflateSync } from 'node:zlib';

// Writes the SPSS files that no program to hand does: big-endian, with no count of rows, or with tiny zlib blocks.

const padded = (text, length, fill = ' ') => Buffer.concat([Buffer.from(text), Buffer.alloc(length, fill)], length);
const roundUp = (length, unit) => unit * Math.ceil(length / unit);

function fieldsFor(isBigEndian) {
  const field = (size, write) => (values) =>
    Buffer.concat(
      values.map((value) => {
        const bytes = Buffer.alloc(size);
        write(bytes, value);
        return isBigEndian ? bytes.reverse() : bytes;
      }),
    );
  return {
    int32: field(4, (bytes, value) => bytes.writeInt32LE(value)),
    int64: field(8, (bytes, value) => bytes.writeBigInt64LE(BigInt(value))),
    float64: field(8, (bytes, value) => bytes.writeDoubleLE(value ?? -Number.MAX_VALUE)),
  };
}

function segmentWidths(width) {
  const count = width > 255 ? Math.ceil(width / 252) : 1;
  return Array.from({ length: count }, (_, at) => (at < count - 1 ? 255 : width - 252 * at));
}

function variableRecords({ width = 0, description, missing = [], format = 5 }, index, { int32, float64 }) {
  return segmentWidths(width).flatMap((own, segment) => {
    const print = own ? 0x10000 + 256 * own : 0x10000 * format + 0x1402;
    const label = Buffer.from(description ?? '');
    const first = Buffer.concat([
      int32([2, own, label.length ? 1 : 0, missing.length, print, print]),
      padded(`V${index}${segment ? `_${segment}` : ''}`, 8),
      ...(label.length ? [int32([label.length]), padded(label, roundUp(label.length, 4))] : []),
      float64(missing),
    ]);
    const more = Buffer.concat([int32([2, -1, 0, 0, 0, 0]), padded('', 8)]);
    return [first, ...Array(Math.max(0, Math.ceil(own / 8) - 1)).fill(more)];
  });
}

function labelRecords({ labels }, slot, { int32, float64 }) {
  if (!labels) return [];
  const entries = labels.flatMap(([code, label]) => {
    const length = Buffer.byteLength(label);
    return [float64([code]), Buffer.of(length), padded(label, roundUp(length + 1, 8) - 1)];
  });
  return [int32([3, labels.length]), ...entries, int32([4, 1, slot + 1])];
}

/** A cell's slots, each with the command that packs it. */
function slotsOf({ width = 0 }, cell, { float64 }) {
  if (!width) {
    const isSmall = Number.isInteger(cell) && cell > -100 && cell < 152 && !Object.is(cell, -0);
    return [{ bytes: float64([cell]), command: cell === null ? 255 : isSmall ? cell + 100 : 253 }];
  }
  const text = Buffer.from(cell ?? '');
  return segmentWidths(width).flatMap((own, segment) => {
    const stored = padded(text.subarray(255 * segment, 255 * (segment + 1)), roundUp(own, 8));
    return Array.from({ length: stored.length / 8 }, (_, at) => {
      const bytes = stored.subarray(8 * at, 8 * at + 8);
      return { bytes, command: bytes.every((byte) => byte === 32) ? 254 : 253 };
    });
  });
}

const runsOf = (items, size) =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(size * at, size * (at + 1)));

const bytecodeOf = (slots) =>
  Buffer.concat(
    runsOf(slots, 8).flatMap((group) => [
      padded(Buffer.from(group.map(({ command }) => command)), 8, '\0'),
      ...group.filter(({ command }) => command === 253).map(({ bytes }) => bytes),
    ]),
  );

/** `blocks` are each `packed` bytes and the `size` to declare for them. */
function zlibData(blocks, start, { int32, int64 }) {
  let [plainAt, packedAt] = [start, start + 24];
  const entries = blocks.flatMap(({ packed, size }) => {
    const entry = [int64([plainAt, packedAt]), int32([size, packed.length])];
    plainAt += size;
    packedAt += packed.length;
    return entry;
  });
  const trailer = [int64([-100, 0]), int32([blocks[0].size, blocks.length]), ...entries];
  return [int64([start, packedAt, 24 * (blocks.length + 1)]), ...blocks.map(({ packed }) => packed), ...trailer];
}

/** Each variable has a `name` and `cells`, and may have a `width`, `description`, `labels`, `missing` and `format`. */
export function writeSav(variables, options = {}) {
  const { compression = 0, isBigEndian = false, rowCount = variables[0].cells.length, blockSize = 0x3ff000 } = options;
  const fields = fieldsFor(isBigEndian);
  const { int32, float64 } = fields;
  const records = variables.map((variable, index) => variableRecords(variable, index, fields));
  const extension = (subtype, text) =>
    text ? [int32([7, subtype, 1, Buffer.byteLength(text)]), Buffer.from(text)] : [];
  const dictionary = Buffer.concat([
    padded(`$FL${compression === 2 ? 3 : 2}@(#) SPSS DATA FILE`, 64),
    int32([2, records.flat().length, compression, 0, rowCount]),
    float64([100]),
    padded('01 Jan 2400:00:00', 84),
    ...records.flat(),
    ...variables.flatMap((variable, index) => labelRecords(variable, records.slice(0, index).flat().length, fields)),
    int32([7, 3, 4, 8, 20, 0, 0, -1, 1, 1, isBigEndian ? 1 : 2, options.codePage ?? 65_001]),
    ...extension(13, variables.map(({ name }, index) => `V${index}=${name}`).join('\t')),
    ...extension(14, variables.map(({ width }, index) => (width > 255 ? `V${index}=${width}\0\t` : '')).join('')),
    int32([999, 0]),
  ]);
  const slots = variables[0].cells.flatMap((_, row) =>
    variables.flatMap((each) => slotsOf(each, each.cells[row], fields)),
  );
  if (compression === 0) return Buffer.concat([dictionary, ...slots.map(({ bytes }) => bytes)]);
  if (compression === 1) return Buffer.concat([dictionary, bytecodeOf(slots)]);
  const blocks =
    options.blocks ??
    runsOf(bytecodeOf(slots), blockSize).map((run) => ({ packed: deflateSync(run), size: run.length }));
  return Buffer.concat([dictionary, ...zlibData(blocks, dictionary.length, fields)]);
}
