import { Problem } from '../../core/problem';
import { quoted } from '../../core/words';
import { defineTask, runOne, type Work } from '../../core/work';
import { MEGABYTE } from './limits';
import { ENCODINGS } from './options';
import type { Remark } from './settle';

/** A text file as UTF-8, which is all that the readers of text know. */
export interface Text {
  bytes: Blob;
  /** What the file itself is in. */
  encoding: string;
  remarks: Remark[];
}

export const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());

const strict = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** Readers take a file for UTF-8 until this throws, so that a valid file never pays for detection. */
export function decodeUtf8(bytes: Uint8Array): string {
  try {
    return strict.decode(bytes);
  } catch {
    throw notUtf8();
  }
}

export const notUtf8 = () => Object.assign(new Error('the text is not UTF-8'), { name: 'NotUtf8' });
export const isNotUtf8 = (error: unknown) => error instanceof Error && error.name === 'NotUtf8';

// Left to choose among all that it knows, the detector takes a lone € for a letter of a DOS code page.
const RARE = ['macintosh', 'cp850'];
const DETECTED = [
  ...Object.keys(ENCODINGS).filter((name) => !RARE.includes(name)),
  'utf-8-sig',
  'utf-16-le',
  'utf-16-be',
  'utf-32',
];

async function detectEncoding(bytes: Uint8Array) {
  const { chardet } = await import('jschardet');
  // The detector weighs only so much text, so it starts near the first byte that can tell it anything.
  const telling = bytes.findIndex((byte) => byte > 127 || byte === 0);
  const evidence = bytes.subarray(Math.max(0, telling - 1024) & ~3);
  const { encoding } = chardet.detect(evidence, { includeEncodings: DETECTED, maxBytes: evidence.length });
  return encoding?.toLowerCase().replace('utf-8-sig', 'utf-8');
}

const transcode = defineTask('transcode', async ({ bytes, given }: { bytes: Uint8Array; given?: string }) => {
  const { encodingExists, getDecoder } = await import('iconv-lite');
  const encoding = given ?? (await detectEncoding(bytes));
  if (encoding === undefined) return undefined;
  if (!(encodingExists(encoding) as boolean)) {
    throw new Problem(
      `Assay does not know the encoding ${quoted(encoding)}. Use a name such as utf-8 or windows-1252.`,
    );
  }
  const decoder = getDecoder(encoding);
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  let isDamaged = false;
  for (let start = 0; start < bytes.length; start += MEGABYTE) {
    const end = start + MEGABYTE;
    const text = decoder.write(bytes.subarray(start, end)) + (end < bytes.length ? '' : (decoder.end() ?? ''));
    isDamaged ||= text.includes('\ufffd');
    pieces.push(new TextEncoder().encode(text));
  }
  return { encoding, pieces, isDamaged };
});

/** The heavy libraries belong on a pool worker, however small the file. */
export const LIBRARY_COST = 1e8;

/** A file's text in the given encoding, or else in the one detected. Undefined if it is not text. */
export async function transcoded(file: Blob, given: string | undefined, work: Work): Promise<Text | undefined> {
  const output = await runOne(work, transcode, { bytes: await bytesOf(file), given }, LIBRARY_COST);
  if (!output) return undefined;
  const { encoding, pieces, isDamaged } = output;
  const remarks: Remark[] = [];
  if (isDamaged) {
    const note = `Some characters are not valid ${encoding} and show as \ufffd. Choose another encoding.`;
    remarks.push({ note, doubt: given ? undefined : 'encoding' });
  } else if (!given && !encoding.startsWith('utf')) {
    remarks.push({ note: `The text is read as ${encoding}. If letters look wrong, choose another encoding.` });
  }
  return { bytes: new Blob(pieces), encoding, remarks };
}
