// Association rules in each shape of table, their suggestions, and the words of a text.
import Papa from 'papaparse';
import { after, attach, ODD, probe, rows } from './r-support.js';

const listOf = ({ a, b, c, g }) => [a > 0 && 'tea', b > -0.3 && 'bread', a + c > 0 && 'jam, red', g].filter(Boolean);
const contents = Papa.unparse(
  rows.map((row, i) => ({
    ...row,
    order: i % 19 ? Math.floor(i / 3.4) : null,
    list: i % 23 ? (i % 2 ? listOf(row).join('; ') : `["${listOf(row).join('";"')}"]`) : null,
    flag: Number(row.a > 0),
    text: i % 29 ? `The ${row.size} ${listOf(row).join(' & ')}: CAFÉ’s ${i % 4 ? 'хлеб' : '東京都'}` : null,
  })),
);

const COLUMNS = { columns: ['g', 'odd', 'yes', 'size', 'flag', 'fold'], minSupport: 0.02, minConfidence: 0.4 };
const FIGURES = ['count', 'confidence', 'lift', 'leverage'];

/** Equal rules may come in another order, so each figure is sorted. */
const rules = (options) =>
  probe({ kind: 'associations', ...options }, `unlist(lapply(result[c("${FIGURES.join('", "')}")], sort))`, (result) =>
    FIGURES.map((figure) => result.rules.map((rule) => rule[figure]).sort((a, b) => a - b)),
  );
const listed = after({ kind: 'sort', by: [{ column: 'if' }] });
const onlyAdded = (names) => ({ kind: 'drop', columns: Object.keys(rows[0]).concat(names) });

export const BASKETS = {
  baskets: {
    contents,
    tables: { rules: { from: 'main', steps: [{ kind: 'result', analysis: 'tea' }] } },
    cases: {
      lines: rules({ basket: 'order', item: 'odd', minSupport: 0.03, minConfidence: 0 }),
      lists: rules({ item: 'list', hideRedundant: true }),
      columns: rules({ ...COLUMNS, hideRedundant: true }),
      about: rules({ ...COLUMNS, flags: 'broad', about: [`odd=${ODD[0]}`, 'yes'], side: 'if', maxLength: 3 }),
      offered: probe(
        { kind: 'associations', ...COLUMNS, newBasket: ['flag', 'g=west'] },
        'suggestions$confidence',
        ({ suggestions }) => suggestions.map(({ confidence }) => confidence),
      ),
      tea: rules({ item: 'list', minSupport: 0.1, about: ['tea'], side: 'then' }),
      table: { ...listed, analysis: { ...listed.analysis, table: 'rules' } },
      words: probe(
        { kind: 'words', column: 'text', by: 'yes', find: 'jam хлеб', skip: ['red'] },
        'c(result$rows, result$count, unlist(lapply(marking, `[[`, "g2")), sum(found))',
        ({ commonest, groups, found }) => [
          commonest.map((word) => word.rows),
          commonest.map((word) => word.count),
          groups.map(({ words }) => words.map(({ g2 }) => g2)),
          found.rows,
        ],
      ),
      added: after(attach('lists', { output: 'confidences' }), onlyAdded(['list', 'text'])),
    },
  },
};
