import { itemsIn, type Baskets } from '../../../baskets/baskets';
import { log } from '../../../numeric/portable';

/** Dunning's G² for a word that `hits` of `rows` rows hold, and `otherHits` of the `others`. */
export function logLikelihoodRatio(hits: number, rows: number, otherHits: number, others: number): number {
  const [all, held] = [rows + others, hits + otherHits];
  const term = (seen: number, inGroup: number, inAll: number) =>
    seen ? seen * log((seen * all) / (inGroup * inAll)) : 0;
  return (
    2 *
    (term(hits, rows, held) +
      term(rows - hits, rows, all - held) +
      term(otherHits, others, held) +
      term(others - otherHits, others, all - held))
  );
}

/** How many of these rows hold each word. */
export function rowsByWord(texts: Baskets, rows: Int32Array): Int32Array {
  const counts = new Int32Array(texts.items.length);
  for (const row of rows) for (const word of itemsIn(texts, row)) counts[word]++;
  return counts;
}

/** Chi-square's 5% point for one degree of freedom. */
export const LEAST_G2 = 3.84;

/** The `most` words that a group's rows hold more often than the other rows do, by falling G². */
export function markingWords(
  texts: Baskets,
  rows: Int32Array,
  all: { rows: number; counts: Int32Array },
  kept: Int32Array,
  most: number,
) {
  const counts = rowsByWord(texts, rows);
  const others = all.rows - rows.length;
  const found = [];
  for (const word of kept) {
    const [hits, otherHits] = [counts[word], all.counts[word] - counts[word]];
    if (hits < 2 || hits * others <= otherHits * rows.length) continue;
    const g2 = logLikelihoodRatio(hits, rows.length, otherHits, others);
    if (g2 >= LEAST_G2)
      found.push({
        word: texts.items[word],
        rows: hits,
        share: hits / rows.length,
        shareElsewhere: otherHits / others,
        g2,
      });
  }
  return found.sort((a, b) => b.g2 - a.g2).slice(0, most);
}
