import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sortLevels } from '../../src/table/levels';
import { textOrder } from '../../src/table/text-order';

const inUtf8 = (a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b));

test.each([['\0a\x7f'], ['a\x80\uffff'], ['a\ue000😀']])('levels of %j are sorted by code point', (alphabet) => {
  const tail = fc.string({ unit: fc.constantFrom(...Array.from(alphabet)), maxLength: 9 });
  const text = fc
    .tuple(fc.constantFrom('', 'a', 'https://', 'https://example.org/'), tail)
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(fc.array(text, { maxLength: 900, size: 'max' }), (texts) => {
      expect(sortLevels(texts)).toEqual(texts.toSorted(inUtf8));
    }),
    { seed: 3, numRuns: 20 },
  );
});

/** Each character's code point, with the zero's for a number and then its value. */
const tokensOf = (text) =>
  (
    text.match(/(?<![A-Za-z\d.,])(?:\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d{1,15}\.\d+)(?![.,]?\d)|\d{1,15}|./gsu) ?? []
  ).flatMap((token) => (/^\d/.test(token) ? [48, Number(token.replaceAll(',', ''))] : [token.codePointAt(0)]));

function naturally(a, b) {
  const [x, y] = [tokensOf(a), tokensOf(b)];
  const at = x.findIndex((token, i) => token !== y[i]);
  return (at < 0 || at >= y.length ? x.length - y.length : x[at] - y[at]) || inUtf8(a, b);
}

test.each([['0019a '], ['015.,-'], ['01é😀/:'], ['00000001']])('digits among %j go by their value', (alphabet) => {
  const tail = fc.string({ unit: fc.constantFrom(...Array.from(alphabet)), maxLength: 20 });
  const text = fc.tuple(fc.constantFrom('', 'Week ', 'number 1', 'abcdef'), tail).map((parts) => parts.join(''));
  fc.assert(
    fc.property(fc.array(text, { minLength: 20, maxLength: 600, size: 'max' }), (texts) => {
      expect(Array.from(textOrder(texts), (at) => texts[at])).toEqual(texts.toSorted(naturally));
    }),
    { seed: 4, numRuns: 15 },
  );
});

test.each([
  'Week 2|Week 10',
  '0-4|5-9|10-14|15+',
  '0.25 mg|0.5 mg|1 mg|1.5 mg|10 mg',
  '$500|$5,000|$10,000|$1,000,000',
  'v1.2|v1.9|v1.10',
  '10.0.0.9|10.0.0.10|10.0.2.1',
  '-3|01|1|1.0|2.5|1e1',
  '10aaaaaaaaaaaaaa|9aaaaaaaaaaaaaaa',
  'Jan|Feb|Sept.|Dec',
  'MARCH|APRIL|august',
  'Thur|Fri|Sat|Sun',
  'Mo|Tu|Fr',
  'Strongly disagree|Somewhat disagree|Neither agree nor disagree|Agree|Agree strongly|Don’t know',
  'Very dissatisfied|Neutral|Satisfied',
  'Not at all likely|Not very likely|Somewhat likely|Extremely likely',
  'never|rarely|sometimes|often|always',
  'Poor|Fair|Good|Very_Good|Excellent',
  'low|high',
  'Low|low|med|high|vhigh|Unknown',
  'small|medium|large',
  'XS|S|M|L|XL',
  // Look-alikes.
  'April|August|Bob|June|May',
  'Mar|Sun',
  'M|S',
  'high|normal',
  'Other|low',
  'high|low|tide',
])('levels come as %s', (text) => {
  const levels = text.split('|');
  expect(sortLevels(levels.toReversed())).toEqual(levels);
  expect(sortLevels(levels.toSorted())).toEqual(levels);
});
