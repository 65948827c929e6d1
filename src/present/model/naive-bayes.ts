import { counted, listed } from '../../core/words';
import type { SummaryOf } from '../../learners/learner';
import type { naiveBayes } from '../../learners/naive-bayes';
import type { TableRow } from '../presentation';
import type { FitPresenter } from './fit';

const SHOWN_LEVELS = 12;

export const presentNaiveBayes: FitPresenter<SummaryOf<typeof naiveBayes>> = ({ priors, inputs }) => {
  const classes = Object.keys(priors);
  const row = (name: string, format: TableRow['format'], valueIn: (level: string) => number): TableRow => ({
    cells: [name, ...classes.map(valueIn)],
    format,
  });
  const used = Object.entries(inputs).flatMap(([name, input]) => (input ? [{ name, input }] : []));
  const rows = used.flatMap(({ name, input }) =>
    'mean' in input
      ? [
          row(`${name}, mean`, 'number', (level) => input.mean[level]),
          { ...row(`${name}, standard deviation`, 'number', (level) => input.sd[level]), tone: 'faint' as const },
        ]
      : input.levels
          .slice(0, SHOWN_LEVELS)
          .map((value, code) => row(`${name} is ${value}`, 'share', (level) => input.shares[level][code])),
  );
  const cut = used.filter(({ input }) => 'levels' in input && input.levelCount > SHOWN_LEVELS).map(({ name }) => name);
  const cutWords = cut.length ? ` Only the first ${SHOWN_LEVELS} levels of ${listed(cut)} are shown.` : '';
  return {
    summary: [
      `Naive Bayes adds up the evidence of ${counted(used.length, 'input')}. Related inputs count twice, so its probabilities tend to be too sure.`,
    ],
    blocks: [
      {
        type: 'table',
        title: 'The inputs in each class',
        caption: `An input tells the classes apart where its figures differ between them.${cutWords}`,
        columns: [
          { title: 'Input', format: 'text' },
          ...classes.map((title) => ({
            title,
            format: 'number' as const,
            explain: 'Among the training rows of this class. Shares of levels include the smoothing.',
          })),
        ],
        rows: [{ ...row('Share of all rows', 'share', (level) => priors[level]), tone: 'strong' }, ...rows],
      },
    ],
  };
};
