import { isRecord } from '../core/records';

const ITEMS_A_PIECE = 10_000;

function* piecesOf(value: unknown, indent: string): Generator<string> {
  if (Array.isArray(value)) {
    yield '[';
    for (let start = 0; start < value.length; start += ITEMS_A_PIECE) {
      yield (start ? ',' : '') + JSON.stringify(value.slice(start, start + ITEMS_A_PIECE)).slice(1, -1);
    }
    yield ']';
    return;
  }
  const entries = isRecord(value) ? Object.entries(value).filter(([, item]) => item !== undefined) : [];
  if (entries.length === 0) yield JSON.stringify(value);
  for (const [at, [key, item]] of entries.entries()) {
    yield `${at ? ',' : '{'}\n${indent}  ${JSON.stringify(key)}: `;
    yield* piecesOf(item, `${indent}  `);
    if (at === entries.length - 1) yield `\n${indent}}`;
  }
}

/** Plain data as JSON, with objects indented and each list on one line. In pieces, as no one string could hold every result. */
export function* jsonPieces(value: unknown): Generator<string> {
  let text = '';
  for (const piece of piecesOf(value, '')) {
    text += piece;
    if (text.length < 2 ** 16) continue;
    yield text;
    text = '';
  }
  yield `${text}\n`;
}
