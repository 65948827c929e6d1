import { kernelSpace, wholesIn } from '../../../numeric/kernels';

/** The kernels read this far past a text's end. */
const OVERRUN = 128;
const LEAST_BYTES = 2 ** 16;
const USUAL_ROW_BYTES = 16;

/** Room for a text and its cells, and for one column of them at a time. Pages that are never written cost nothing. */
function newSpace(byteCount: number, rowCount: number) {
  const wholes = (count: number) => Math.ceil(count / 2) + 1;
  const perRow = wholes(rowCount);
  // A cell takes at least one byte.
  const lengths = [
    rowCount,
    Math.ceil((byteCount + OVERRUN) / 8),
    Math.ceil((2 * byteCount + rowCount + OVERRUN) / 8),
    byteCount,
    3,
    perRow,
    perRow,
    perRow,
    perRow,
    4 * perRow,
    4 * perRow,
  ];
  const { kernels, arrays } = kernelSpace(...lengths);
  const [values, text, listRoom, ...rest] = arrays;
  const [bounds, counts, firsts, offsets, rows, codes, entries, slots] = rest.map(wholesIn);
  const [bytes, list] = [text, listRoom].map((room) => new Uint8Array(room.buffer, room.byteOffset, room.byteLength));
  return {
    kernels,
    byteCount,
    rowCount,
    bytes,
    list,
    bounds,
    counts,
    firsts,
    offsets,
    rows,
    codes,
    values,
    entries,
    slots,
  };
}

export type TextSpace = ReturnType<typeof newSpace>;

/** One for each thread. Whatever uses it does so without a pause, so nothing else can come between. */
let space: TextSpace | undefined;

function withText(own: TextSpace, text: Uint8Array): TextSpace {
  own.bytes.set(text);
  own.bytes.fill(0, text.length, text.length + OVERRUN);
  return own;
}

/** The kernels' memory, holding a copy of the text. It lasts until the next call. */
export function spaceWith(text: Uint8Array): TextSpace {
  const byteCount = Math.max(LEAST_BYTES, Math.ceil(1.5 * text.length));
  if (!space || space.byteCount < text.length) space = newSpace(byteCount, Math.ceil(byteCount / USUAL_ROW_BYTES));
  return withText(space, text);
}

/** The same, with room for a row on each of the text's lines. */
export function spaceForRows(text: Uint8Array): TextSpace {
  const { kernels, bytes, byteCount, rowCount } = spaceWith(text);
  const lines = kernels.countLineBreaks(bytes.byteOffset, text.length);
  if (lines > rowCount) space = withText(newSpace(byteCount, 2 * lines), text);
  return space!;
}
