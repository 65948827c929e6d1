import type { NestedNode, SplitCondition, NestedSplit } from '../../../learners/single-trees/nest';
import type { TableBlock, TableColumn } from '../../presentation';
import { branchConditionOf, conditionText } from './conditions';

type OwnSplit = NonNullable<NestedNode['split']>;

const MERITS = {
  pValue: {
    title: 'p',
    format: 'pValue',
    explain: 'Of the test that the input tells nothing about the class. QUEST splits the input with the least.',
  },
  gainRatio: {
    title: 'Gain ratio',
    format: 'number',
    explain: 'The gain as a share of the information in the branches alone. C4.5 takes the best that gains enough.',
  },
} satisfies Record<string, TableColumn>;

const questionText = (column: string, question: SplitCondition, closed: boolean, branch = 'left') =>
  question.threshold === undefined && !question.levels
    ? `${column}, by level`
    : conditionText(branchConditionOf(column, question, branch, closed));

function competitorTable(split: OwnSplit, closed: boolean): TableBlock {
  const merits = (['pValue', 'gainRatio'] as const).filter((name) => name in split);
  const all: [string, NestedSplit][] = [[split.column, split], ...Object.entries(split.competitors)];
  return {
    type: 'table',
    title: 'Competing splits',
    caption: 'The split that was made, then the best of each other input.',
    columns: [
      { title: 'Split', format: 'text' },
      {
        title: 'Improvement',
        format: 'number',
        explain: 'The fall in impurity or in squared error, summed over the rows that have the input.',
      },
      ...merits.map((name) => MERITS[name]),
    ],
    rows: all.map(([column, rival], place) => ({
      cells: [questionText(column, rival, closed), rival.improvement, ...merits.map((name) => rival[name] ?? null)],
      tone: place === 0 ? 'strong' : undefined,
    })),
  };
}

function surrogateTable(split: OwnSplit, closed: boolean): TableBlock {
  const fallback = questionText(split.column, split, closed, split.fallback);
  return {
    type: 'table',
    title: 'Surrogates',
    caption: `A row without ${split.column} follows the first that it can. Failing all, it goes with “${fallback}”.`,
    columns: [
      { title: `Stands in for “${questionText(split.column, split, closed)}”`, format: 'text' },
      { title: 'Agreement', format: 'percent', explain: 'The share of rows that it sends the same way as the split.' },
      {
        title: 'Adjusted',
        format: 'percent',
        explain: 'How much better that is than sending every row the commoner way.',
      },
    ],
    rows: Object.entries(split.surrogates)
      .sort(([, a], [, b]) => b.agreement - a.agreement)
      .map(([column, test]) => ({
        cells: [
          questionText(column, test, closed, test.reversed ? 'right' : 'left'),
          test.agreement,
          test.adjustedAgreement,
        ],
      })),
  };
}

/** What else could have split a node, and what stands in for its split. */
export const alternativeTables = (split: OwnSplit, closed: boolean): TableBlock[] => [
  competitorTable(split, closed),
  ...(Object.keys(split.surrogates).length > 0 ? [surrogateTable(split, closed)] : []),
];
