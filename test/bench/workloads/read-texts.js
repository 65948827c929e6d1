import { times } from '../tables.js';
import csv from './read.js';

export default {
  ...csv,
  title: 'Read a 300,000 x 5 CSV with three columns of free text',
  table: {
    rows: 300_000,
    names: ['id', 'name', 'email', 'comment', 'total'],
    rowsFrom: ({ below }) => {
      const words = times(3000, () => times(3 + below(6), () => String.fromCharCode(97 + below(26))).join(''));
      const word = () => words[below(words.length)];
      return (row) => [
        row + 1,
        `"${word()} ${word()}"`,
        `${word()}${below(1000)}@${word()}.example`,
        `"${times(4 + below(8), word).join(' ')}, ${below(9) ? word() : `""${word()}""`}"`,
        below(1000),
      ];
    },
  },
};
