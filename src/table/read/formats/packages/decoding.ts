import { decode, encodingExists } from 'iconv-lite';
import { quoted } from '../../../../core/words';
import type { SettingCheck } from '../../evidence';
import { tidy } from '../../markers';
import type { Remark } from '../../settle';
import { accentedWord, invalidTextNote, unknownEncoding } from '../../text';

/** What both programs used on Windows in the West, before their files named an encoding. */
const USUAL_ENCODING = 'windows-1252';

/** Turns a file's bytes into text: in the encoding that is given, or else in the one that the file declares. */
export class Decoding {
  readonly encoding: string;
  private readonly declared?: string;
  private readonly given?: string;
  private example?: string;
  private hasInvalid = false;

  constructor(declared: string | undefined, given: string | undefined) {
    this.declared = declared;
    this.given = given;
    this.encoding = given ?? declared ?? USUAL_ENCODING;
    if (!(encodingExists(this.encoding) as boolean)) throw unknownEncoding(this.encoding);
  }

  /** A text ends at its first zero byte, if it has one. */
  text(bytes: Uint8Array): string {
    const end = bytes.indexOf(0);
    const text = tidy(decode(end < 0 ? bytes : bytes.subarray(0, end), this.encoding));
    this.hasInvalid ||= text.includes('\ufffd');
    this.example ??= accentedWord(text);
    return text;
  }

  /** What to tell of all the text so far. */
  facts(): { encoding: string; remarks: Remark[]; checks: SettingCheck[] } {
    const { encoding, declared, given, example } = this;
    const remarks: Remark[] = [];
    if (this.hasInvalid) remarks.push({ note: invalidTextNote(encoding) });
    else if (example && !declared && !given) {
      const note = `The file names no encoding and is read as ${encoding}. If ${quoted(example)} looks wrong, choose another.`;
      remarks.push({ note, doubt: 'encoding' });
    }
    const differs = declared && example && declared !== encoding.toLowerCase();
    const text = `The encoding is set to ${encoding}, but the file declares ${declared}.`;
    const conflict = differs ? { text, harm: `So it reads as ${quoted(example)}.` } : undefined;
    return {
      encoding,
      remarks,
      checks: given ? [{ setting: 'encoding', sign: `declared ${declared}`, conflict }] : [],
    };
  }
}
