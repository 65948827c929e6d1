import { MEGABYTE } from '../../core/limits';
import { bytesOf } from '../../core/memory';
import { Problem } from '../../core/problem';
import { quoted } from '../../core/words';
import { defineTask, runOne, type Work } from '../../core/work';
import type { SettingCheck } from './evidence';
import { ENCODINGS } from './options';
import type { Remark } from './settle';

/** Fills an array from a place in a file. A Blob gives only fresh memory, whose page faults cost more than the reading. */
export type ReadInto = (target: Uint8Array, position: number) => void;

/** A text file as UTF-8, which is all that the readers of text know. */
export interface Text {
  bytes: Blob;
  readInto?: ReadInto;
  /** What the file itself is in. */
  encoding: string;
  remarks: Remark[];
  checks?: SettingCheck[];
}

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
const RARE = ['utf-16be', 'macintosh', 'cp850'];
const DETECTED = [
  ...Object.keys(ENCODINGS).filter((name) => !RARE.includes(name)),
  'utf-8-sig',
  'utf-16-le',
  'utf-16-be',
  'utf-32',
];

const EVIDENCE_BYTES = 100_000;
const LEAST_CONFIDENCE = 0.2;

/** The words that have a byte beyond ASCII. The detector knows prose, and a table's digits would drown them. */
function accentedWords(bytes: Uint8Array): Uint8Array {
  const isInWord = (at: number) => bytes[at] >= 0x30 && bytes[at] !== 0x3b;
  const words: number[] = [];
  for (let at = 0; at < bytes.length && words.length < EVIDENCE_BYTES; at++) {
    if (bytes[at] < 0x80) continue;
    const earliest = at - 20;
    while (at > earliest && isInWord(at - 1)) at--;
    const start = at;
    while (at < start + EVIDENCE_BYTES && isInWord(at)) at++;
    const word = bytes.subarray(start, at);
    // A lone € or à is a word in too many alphabets.
    if (word.findIndex((byte) => byte > 0x40) === word.findLastIndex((byte) => byte > 0x40)) continue;
    for (const byte of word) words.push(byte);
    words.push(0x20);
  }
  return Uint8Array.from(words);
}

async function detectEncoding(bytes: Uint8Array): Promise<{ encoding?: string; confidence: number }> {
  const { chardet } = await import('jschardet');
  // Zero bytes mean UTF-16 or no text at all, and then there are no words to pick.
  const evidence = bytes.subarray(0, EVIDENCE_BYTES).includes(0) ? bytes : accentedWords(bytes);
  const { encoding, confidence } = chardet.detect(evidence, {
    includeEncodings: DETECTED,
    emptyInputEncoding: 'windows-1252',
  });
  const name = encoding?.toLowerCase().replace(/^(utf-\d+)-.*/, '$1');
  // The detector says UTF-16 for either byte order, and the decoder takes that for the little-endian one.
  return { encoding: name === 'utf-16' && (bytes[0] === 0xfe || bytes[0] === 0) ? 'utf-16be' : name, confidence };
}

export const unknownEncoding = (encoding: string) =>
  new Problem(`Assay does not know the encoding ${quoted(encoding)}. Use a name such as utf-8 or windows-1252.`);

export const invalidTextNote = (encoding: string) =>
  `Some characters are not valid ${encoding} and show as \ufffd. Choose another encoding.`;

/** The first word that would show a wrong encoding. */
export const accentedWord = (text: string) =>
  /\p{L}{0,12}[^\p{ASCII}\s]\p{L}{0,12}/u.exec(/[^\p{ASCII}\s]/u.test(text) ? text : '')?.[0];

const transcode = defineTask('transcode', async ({ bytes, given }: { bytes: Uint8Array; given?: string }) => {
  const { encodingExists, getDecoder } = await import('iconv-lite');
  const { encoding: detected, confidence } = await detectEncoding(bytes);
  const encoding = given ?? detected;
  if (encoding === undefined) return undefined;
  if (!(encodingExists(encoding) as boolean)) throw unknownEncoding(encoding);
  const decoder = getDecoder(encoding);
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  let isDamaged = false;
  let example: string | undefined;
  for (let start = 0; start < bytes.length; start += MEGABYTE) {
    const end = start + MEGABYTE;
    const text = decoder.write(bytes.subarray(start, end)) + (end < bytes.length ? '' : (decoder.end() ?? ''));
    isDamaged ||= text.includes('\ufffd');
    example ??= accentedWord(text);
    pieces.push(new TextEncoder().encode(text));
  }
  return { encoding, detected, pieces, isDamaged, example, isSure: confidence >= LEAST_CONFIDENCE };
});

/** The heavy libraries belong on a pool worker, however small the file. */
export const LIBRARY_COST = 1e8;

/** 8, 16 or 32 for a form of Unicode, however its name is spelt. */
const unicodeBits = (encoding: string) => /^utf.?(8|16|32)/i.exec(encoding)?.[1];

/** Unicode shows plainly in a file. Between code pages, the detector only guesses. */
function checkEncoding(
  given: string,
  detected: string,
  read: { example: string; isDamaged: boolean; isSure: boolean },
): SettingCheck {
  const check = { setting: 'encoding' as const, sign: `${detected} ${read.isDamaged}` };
  const text = `The encoding is set to ${given}, but the text looks like ${detected}.`;
  const [givenBits, detectedBits] = [given, detected].map(unicodeBits);
  if (detected === given.toLowerCase() || (givenBits && givenBits === detectedBits)) return check;
  if (read.isDamaged) return { ...check, conflict: { text } };
  if (detectedBits || (givenBits && givenBits !== '8'))
    return { ...check, conflict: { text, harm: `So it reads as ${quoted(read.example)}.` } };
  return { ...check, conflict: read.isSure && !givenBits ? { text, isWeak: true } : undefined };
}

/** A file's text in the given encoding, or else in the one detected. Undefined if it is not text. */
export async function transcoded(file: Blob, given: string | undefined, work: Work): Promise<Text | undefined> {
  const output = await runOne(work, transcode, { bytes: await bytesOf(file), given }, LIBRARY_COST);
  if (!output) return undefined;
  const { encoding, detected, pieces, isDamaged, example, isSure } = output;
  const remarks: Remark[] = [];
  if (isDamaged) {
    remarks.push({ note: invalidTextNote(encoding), doubt: given ? undefined : 'encoding' });
  } else if (!given && example && !encoding.startsWith('utf')) {
    const note = `The text is read as ${encoding}. If ${quoted(example)} looks wrong, choose another encoding.`;
    remarks.push({ note, doubt: isSure ? undefined : 'encoding' });
  }
  const checks = given && detected && example ? [checkEncoding(given, detected, { example, isDamaged, isSure })] : [];
  return { bytes: new Blob(pieces), encoding, remarks, checks };
}
