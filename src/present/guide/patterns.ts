import { tex, type Guide } from '../../core/guide';

export const associationsGuide: Guide = {
  does: 'It finds every set of items that enough baskets hold. No set is commoner than its parts, so only those with frequent parts need counting. Each item of such a set then gives a rule: if the others, then this one.',
  formula: [
    tex`\text{support} = P(A \cap b) \qquad \text{confidence} = \frac{P(A \cap b)}{P(A)} \qquad \text{lift} = \frac{P(A \cap b)}{P(A) \, P(b)}`,
    tex`\text{leverage} = P(A \cap b) - P(A) \, P(b) \qquad \text{conviction} = \frac{1 - P(b)}{1 - \text{confidence}}`,
  ],
  where: tex`$P(A)$ is the share of baskets that hold all the items after “if”, and $P(b)$ of those that hold the one after “then”.`,
  use: 'To see what sells together and what to offer next, or which values of many categories go together.',
  avoid:
    'As proof of a cause, or on few baskets: among thousands of rules, some are strong by chance. Cut numbers into bins first.',
  read: 'Read lift before confidence: a rule that ends in something that most baskets hold is often right, and says nothing. Then check how many baskets it rests on.',
  sources: [
    'Agrawal and Srikant (1994). Fast algorithms for mining association rules.',
    'Brin, Motwani, Ullman and Tsur (1997). Dynamic itemset counting and implication rules for market basket data.',
  ],
};

export const wordsGuide: Guide = {
  does: 'It cuts each text into words in lower case, and counts the rows that hold each. Scripts that are written without spaces give overlapping pairs of characters. A word marks a group if the group’s rows hold it more often than the other rows do.',
  formula: [tex`G^2 = 2 \sum O \ln \frac{O}{E}`],
  where: tex`The sum is over four counts $O$ of rows: inside the group or not, and with the word or not. $E$ is what each would be if the word had nothing to do with the group.`,
  use: 'For a first look at reviews, complaints or open answers, and to find the rows worth reading.',
  avoid: 'For meaning. It knows no grammar, so “not good” counts for “good”, and “price” and “prices” are two words.',
  read: 'A large $G^2$ is strong evidence, which a common word gains from a small difference, so compare the two shares too. Then select a word and read its rows.',
  sources: ['Dunning (1993). Accurate methods for the statistics of surprise and coincidence.'],
};
