import type { Explanation, ReasonsView } from '../../../analyses/model/explain';
import { methodWords, quantityWords } from '../../../analyses/model/shapley/words';
import { listed, quoted, whole } from '../../../core/words';
import type { Figure } from '../../figure';
import type { Block } from '../../presentation';
import { beeswarm, contributionFigures } from './beeswarm';
import { waterfall } from './waterfall';

/** The first waterfall of the tab, whichever row it shows. */
export const pickedWaterfall = (row: ReasonsView['waterfalls'][number]): Figure => ({
  ...waterfall(`Reasons for row ${whole(row.row)}`, row, ['Reasons']),
  ofRow: row.row,
});

/** A row's waterfall, the beeswarm and the dependence plots. `hasManyClasses` asks for a word on their log odds. */
export function reasonBlocks({ contributions }: Explanation, view: ReasonsView, hasManyClasses: boolean): Block[] {
  const { accounting, highest, waterfalls } = view;
  if (!highest) {
    const subject = accounting.class === undefined ? 'predictions' : `odds of ${quoted(accounting.class)}`;
    return [{ type: 'text', text: `The training rows give the model no ${subject} to explain.` }];
  }
  const [first = highest, ...others] = waterfalls;
  const lacking = Object.keys(contributions.rows).filter((row) => contributions.rows[row] === null);
  const odds = hasManyClasses && accounting.scale === 'logOdds' ? ', against a typical other class,' : '';
  const more = others.map((row) => waterfall(`Reasons for row ${whole(row.row)}`, row));
  return [
    {
      type: 'text',
      text: `Each row’s ${quantityWords(accounting)}${odds} is shared out among its columns by ${methodWords(accounting)}. They show what the model does, which need not be cause and effect.`,
      notes: lacking.length
        ? [`There is no prediction to explain for row ${listed(lacking.map(Number).map(whole), 6, 'or')}.`]
        : [],
    },
    pickedWaterfall(first),
    ...(more.length ? [{ type: 'row' as const, blocks: more }] : []),
    beeswarm(view),
    { type: 'row', blocks: contributionFigures(view) },
  ];
}
