import type { Decimal } from './options';

const CURRENCY = String.raw`(?:(?:US|[ACR]|AU|CA|HK|NZ)?\p{Sc}|Kč|zł|kr\.?|Ft|lei|руб\.?|円|元|원)`;
// Written against the digits, a currency's code would more likely be part of an identifier.
const CODE = '(?:USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|CZK|PLN|HUF|SEK|NOK|DKK|BRL)';
const DRESSED = new RegExp(
  String.raw`^([-+]?)\s?(?:${CURRENCY}\s*|${CODE}\s+)?([-+(]?)([\d.,](?:[\d.,'’\s]*[\d.,])?)(?:[eE]([-+]?\d{1,4}))?` +
    String.raw`(-?)(?:\s?(%)|\s*${CURRENCY}|\s+${CODE})?(\)?)$`,
  'u',
);

// Groups of three, or India's lakhs and crores, all with the same separator.
const digitsWith = (mark: string, group: string) =>
  new RegExp(
    String.raw`^(\d*|[1-9]\d{0,2}([${group}'’\s])\d{3}(?:\2\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})(?:[${mark}](\d*))?$`,
  );
const DIGITS = { '.': digitsWith('.', ','), ',': digitsWith(',', '.') };

const PLAIN = { '.': /^-?\d+(\.\d+)?$/, ',': /^-?\d+(,\d+)?$/ };
const INFINITE = /^[-+−]?(inf|infinity|∞)$/i;
const LONGEST = 400;

/** East Asian keyboards type digits and their punctuation at full width. */
export const withNarrowDigits = (text: string) => (/[０-９]/.test(text) ? text.normalize('NFKC') : text);

/** The number that a text spells, correctly rounded, or NaN. It may have thousands, a currency or a percent sign. */
export function parseNumber(text: string, decimal: Decimal): number {
  if (PLAIN[decimal].test(text)) return Number(text.replace(',', '.'));
  if (text.length > LONGEST) return NaN;
  const bare = withNarrowDigits(text)
    .replace('−', '-')
    .replace(/^\((?=\D)(.*?)(?=\d)/, '$1(');
  const match = DRESSED.exec(bare);
  if (!match) return INFINITE.test(text) ? Infinity : NaN;
  const [, before, inside, digits, exponent, after, percent, bracket] = match;
  const sign = before + inside + after;
  const parts = DIGITS[decimal].exec(digits);
  if (!parts || sign.length > 1 || (sign === '(') !== (bracket === ')')) return NaN;
  const [, integer, group, fraction = ''] = parts;
  const isTelephone = sign === '+' && group === ' ' && integer.length > 10;
  if (isTelephone || (group && exponent) || (decimal === ',' && integer.includes(','))) return NaN;
  const size = Number(`${integer.replace(/\D/g, '')}.${fraction}e${Number(exponent ?? 0) - (percent ? 2 : 0)}`);
  return sign === '' || sign === '+' ? size : -size;
}

const MONEY = new RegExp(`${CURRENCY}|${CODE}`, 'u');
const SAME_MONEY: Record<string, string | undefined> = {
  USD: '$',
  US$: '$',
  EUR: '€',
  GBP: '£',
  JPY: '¥',
  CNY: '¥',
  '￥': '¥',
  円: '¥',
  元: '¥',
  INR: '₹',
  CZK: 'Kč',
  PLN: 'zł',
  HUF: 'Ft',
  'kr.': 'kr',
};

/** The currency of a number's text, if it has one, under one of its names. */
export function currencyIn(text: string): string | undefined {
  const found = MONEY.exec(text)?.[0];
  return found && (SAME_MONEY[found] ?? found);
}

export const hasLeadingZero = (text: string) => /^0\d+$/.test(withNarrowDigits(text));

export const isTooLong = (text: string) => /^[-+]?\d{16,}$/.test(text) && !Number.isSafeInteger(Number(text));
