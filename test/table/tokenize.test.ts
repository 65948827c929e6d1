import { expect, test } from 'vitest';
import { tokenize } from '../../src/table/tokenize';

test.each([
  ["Don't call 0800-123, 'twice'!", ["don't", 'call', '0800', '123', 'twice']],
  ['Don’t  STRAßE café', ["don't", 'straße', 'café']],
  ['cafe\u0301 ﬁn ＡＢ１', ['café', 'fin', 'ab1']],
  ['İSTANBUL ΟΔΟΣ Привет, мир', ['istanbul', 'οδος', 'привет', 'мир']],
  ['हिन्दी भाषा।', ['हिन्दी', 'भाषा']],
  ['می\u200cروم خانه', ['می\u200cروم', 'خانه']],
  ['배송이 빨라요', ['배송이', '빨라요']],
  ['质量很好，好 iPhone手机', ['质量', '量很', '很好', '好', 'iphone', '手机']],
  ['コーヒー', ['コー', 'ーヒ', 'ヒー']],
  ['ดีมาก ๑๒', ['ดีม', 'มา', 'าก', '๑๒']],
  [' ... 🙂 ', []],
])('the words of %s', (text, words) => {
  expect(tokenize(text)).toEqual(words);
});

test('a text is cut alike whether or not it is all ASCII', () => {
  const text = `It's 4 o''clock_now ${'x'.repeat(450)}`;
  expect(tokenize(`${text} é`)).toEqual([...tokenize(text), 'é']);
});
