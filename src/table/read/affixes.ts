import { monthNamed } from './dates';

/** What may stand round a number: a bound as in `<0.5` or `5+`, a unit, or a footnote's mark. */
export interface Affixed {
  /** The text without them, which may still be no number. */
  digits: string;
  isBound: boolean;
  /** The same for `kg` and `KG`, and for `year` and `years`. */
  unit?: string;
  /** It could stand among plain numbers: it has no unit, or one that may be a statistical office's flag. */
  suitsPlain: boolean;
}

const SHAPE = /^([<>]=?|[≤≥])?\s?([-+−]?\p{Sc}?[\d.,](?:[\d.,'’\s]*\d)?%?)(\s?\+)?(\s?)(.*)$/u;
const FOOTNOTE = /^(\*{1,3}|[†‡§]|[¹²³⁴-⁹]\)?|\[\w{1,3}\]|\([a-z]\))$/;
/** Eurostat's flags, such as e for estimated and p for provisional. */
const FLAG = /^[bcdefnprsuz]$|^[bde][epu]$/;
const UNIT = /^(?:°\s?[CF]?|[\p{L}]{1,12}[²³]?\.?|[cmk]?m[23]|ft[23]|sq\.? ?(?:ft|m))(?:\/\p{L}{1,6}[²³23]?)?$/u;
/** Ordinals and hours of the day. */
const NO_UNIT = /^(st|nd|rd|th|[ap]m)$/i;

function isUnit(text: string, isSpaced: boolean): boolean {
  // A lone letter against the digits is a seat or a house number, but for the few everyday units.
  if (!isSpaced && /^\p{L}$/u.test(text) && !'mglhs'.includes(text)) return false;
  return UNIT.test(text) && !NO_UNIT.test(text) && Number.isNaN(monthNamed(text));
}

/** The first letter keeps its case where that tells milli from mega. */
const unitKey = (unit: string) =>
  (/^M[A-Z]/.test(unit) ? unit : unit.toLowerCase()).replace(/\.$/, '').replace(/(?<=\p{L}{2})s$/u, '');

export function splitAffixes(text: string): Affixed | undefined {
  const match = text.length < 40 && SHAPE.exec(text);
  if (!match) return undefined;
  const [, before, digits, after, space, rest] = match;
  const isBound = Boolean(before || after);
  if (rest === '' || FOOTNOTE.test(rest)) return isBound || rest ? { digits, isBound, suitsPlain: true } : undefined;
  if (!isUnit(rest, space !== '')) return undefined;
  return { digits, isBound, unit: unitKey(rest), suitsPlain: space !== '' && FLAG.test(rest) };
}
