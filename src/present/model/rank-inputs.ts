import type { OptionsOf, ResultOf } from '../../analyses/analysis';
import { MEASURES, type rankInputs } from '../../analyses/model/rank-inputs';
import { counted, listed, named, rounded } from '../../core/words';
import type { Presenter, TableColumn } from '../presentation';
import { inputBars } from './importance';

type Result = ResultOf<typeof rankInputs>;

const LEADING = 3;
const SIGNIFICANT = 0.05;
const CONSTANT = { reason: 'The input never varies.' };

const COLUMNS = {
  adjustedGain: {
    title: MEASURES.adjustedGain,
    format: 'score',
    explain: 'The information gain, less what the same groups would gain on a shuffled target. Near 0 is nothing.',
  },
  informationGain: {
    title: MEASURES.informationGain,
    format: 'score',
    explain: 'By how many bits knowing the input lowers the target’s entropy. Many levels raise it by chance.',
  },
  gainRatio: {
    title: MEASURES.gainRatio,
    format: 'score',
    explain: 'The information gain over the input’s own entropy, as in C4.5.',
  },
  chiSquare: {
    title: MEASURES.chiSquare,
    format: 'statistic',
    explain: 'Pearson’s statistic for the table of the input’s groups against the target’s.',
  },
  pValue: {
    title: 'p',
    format: 'pValue',
    hasSymbol: true,
    explain: 'The chance of so large a chi-square if the two were unrelated. It is rough where groups have few rows.',
  },
  groups: {
    title: 'Groups',
    format: 'count',
    isDetail: true,
    explain: 'The input’s levels or ranges, and one more for any gaps.',
  },
} satisfies Partial<Record<keyof Result['inputs'][string], TableColumn>>;

function summaryOf({ target, ranking, inputs, entropy, rows }: Result): string[] {
  // Bonferroni's correction, since among many inputs some look telling by luck.
  const telling = ranking.filter((name) => (inputs[name].pValue ?? 1) < SIGNIFICANT / ranking.length);
  if (telling.length === 0) return [`On ${counted(rows, 'row')}, no input alone clearly tells of ${named(target)}.`];
  const [best] = telling;
  const next = telling.slice(1, LEADING).map(named);
  return [
    `Alone, ${named(best)} tells most about ${named(target)}: ${rounded(inputs[best].informationGain, 3)} of its ${rounded(entropy, 3)} bits.`,
    ...(next.length ? [`Next ${next.length > 1 ? 'come' : 'comes'} ${listed(next)}.`] : []),
  ];
}

export const presentRankInputs: Presenter<OptionsOf<typeof rankInputs>, Result> = (result, { by, bins }) => {
  const { target, ranking, inputs, isTargetCut } = result;
  const measures = Object.keys(COLUMNS) as (keyof typeof COLUMNS)[];
  return {
    summary: summaryOf(result),
    blocks: [
      {
        ...inputBars(
          `What each input tells of ${target}`,
          { title: by === 'adjustedGain' || by === 'informationGain' ? `${MEASURES[by]} (bits)` : MEASURES[by] },
          ranking.map((name) => ({ name, length: inputs[name][by] ?? 0 })),
          'Each input is judged alone, so two that say the same both rank high, and one that matters only with another ranks low.',
        ),
        key: ['ranking'],
      },
      {
        type: 'table',
        title: 'Inputs by rank',
        caption: `On ${counted(result.rows, 'row')}. Numbers${isTargetCut ? ', the target included,' : ''} are cut into up to ${bins} ranges of about equal count. Choosing inputs by this table uses the test rows too, which flatters a model’s scores.`,
        sortable: true,
        columns: [{ title: 'Input', format: 'text' }, ...Object.values(COLUMNS)],
        rows: ranking.map((name) => ({ cells: [name, ...measures.map((key) => inputs[name][key] ?? CONSTANT)] })),
      },
    ],
  };
};
