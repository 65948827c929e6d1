import { fingerprintText, textFingerprint } from '../fingerprint';
import { CHECKED, type Checked, type ReadOptions } from './options';

// A setting is chosen for one file, and then meets others. So it is checked against each, and the recipe keeps the
// evidence of the first: a conflict that the user saw there and overruled says nothing against the setting.

export interface Conflict {
  /** What is set, and what speaks against it. A sentence. */
  text: string;
  /** What the setting does to the file. Given where the conflict must be told even if the user chose it. */
  harm?: string;
  /** Too weak to switch the setting off, so the user is only asked to look. */
  isWeak?: boolean;
}

/** What a file shows about a setting that is given. */
export interface SettingCheck {
  setting: Checked;
  /** The same for files that are alike in this respect. */
  sign: string;
  conflict?: Conflict;
}

/** A conflict that the user has not overruled. */
export interface Contradiction {
  setting: Checked;
  note: string;
}

/** The value comes first, so that a setting which was since edited by hand is known for a new choice. */
const valueOf = (setting: Checked, options: ReadOptions) => `${setting === 'types' ? '' : options[setting]}@`;

const evidenceOf = ({ setting, sign }: SettingCheck, options: ReadOptions) =>
  valueOf(setting, options) + fingerprintText(textFingerprint(sign));

/** Whether the setting was made for a file like this one, for another, or there is no telling. */
function originOf(check: SettingCheck, options: ReadOptions) {
  const stored = options.evidence?.[check.setting];
  if (!stored?.startsWith(valueOf(check.setting, options))) return 'unknown';
  return stored === evidenceOf(check, options) ? 'alike' : 'other';
}

/** Ends a reading, which is then begun again without the setting. */
export class Contradicted extends Error {
  readonly setting: Checked;

  constructor(setting: Checked, { text }: Conflict) {
    super(`${text} The setting was made for another file, so it is switched off.`);
    this.setting = setting;
  }
}

export function stopIfContradicted(checks: readonly SettingCheck[], options: ReadOptions): void {
  for (const check of checks) {
    const { setting, conflict } = check;
    if (conflict && !conflict.isWeak && originOf(check, options) === 'other') throw new Contradicted(setting, conflict);
  }
}

/** What to tell of the settings that hold, and this file's evidence for them. */
export function review(checks: readonly SettingCheck[], options: ReadOptions) {
  const notes: string[] = [];
  const contradictions: Contradiction[] = [];
  for (const check of checks) {
    const { setting, conflict } = check;
    const origin = originOf(check, options);
    if (!conflict || (!conflict.harm && origin !== 'other')) continue;
    const note = `${conflict.text} ${conflict.harm ?? 'The setting was made for another file, so check it.'}`;
    notes.push(note);
    if (origin !== 'alike') contradictions.push({ setting, note });
  }
  const entries = CHECKED.filter((setting) => options[setting] !== undefined).map((setting) => {
    const check = checks.find((each) => each.setting === setting) ?? { setting, sign: '' };
    return [setting, evidenceOf(check, options)] as const;
  });
  return { notes, contradictions, evidence: entries.length ? Object.fromEntries(entries) : undefined };
}
