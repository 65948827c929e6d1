import type { ResultOf } from '../../analyses/analysis';
import type { words, WordsOptions } from '../../analyses/patterns/words';
import { LEAST_G2 } from '../../analyses/patterns/words/marks';
import type { Layout } from '../../baskets/layout';
import { counted, percent, quoted, quotedList, whole } from '../../core/words';
import { figure, type Bars, type Figure, type Panel } from '../figure';
import type { Block, Presenter, Tab, TableBlock, TableColumn } from '../presentation';
import { itemsPick, itemsText } from './rule-wording';

type Result = ResultOf<typeof words>;
type Group = NonNullable<Result['groups']>[number];

const MOST_BARS = 20;
const BARS_A_GROUP = 12;
const MOST_PANELS = 8;
const GROUPS_IN_SUMMARY = 3;
const HINT = 'Click a word’s bar to select the rows that hold it.';

const WORD: TableColumn = { title: 'Word', format: 'text' };
const ROWS: TableColumn = { title: 'Rows', format: 'count', explain: 'The rows that hold the word, however often.' };

function wordBars(some: readonly { word: string; share: number }[], layout: Layout, colour: Bars['colour']): Panel {
  const bars: Bars = {
    type: 'bars',
    horizontal: true,
    at: some.map(({ word }) => word),
    lengths: some.map(({ share }) => share),
    picks: some.map(({ word }) => itemsPick([word], layout)),
    colour,
  };
  return { x: { title: 'Share of rows', format: 'percent' }, y: { title: '', scale: 'category' }, marks: [bars] };
}

function commonestBlocks({ commonest, skippedWords, view: { layout } }: Result): Block[] {
  if (commonest.length === 0) return [{ type: 'text', text: 'Every word is among those skipped.' }];
  const drawn = commonest.slice(0, MOST_BARS);
  const skipped = skippedWords ? `Without ${counted(skippedWords, 'skipped word')}. ` : '';
  return [
    figure('Commonest words', wordBars(drawn, layout, 'accent'), {
      caption: skipped + HINT,
      height: 80 + 22 * drawn.length,
    }),
    {
      type: 'table',
      title: 'Counts',
      sortable: true,
      columns: [
        WORD,
        ROWS,
        { title: 'Share', format: 'share', explain: 'Of the rows that have a text.' },
        { title: 'Times', format: 'count', explain: 'How often it occurs, with repeats within a row.' },
      ],
      rows: commonest.map(({ word, rows, share, count }) => ({
        cells: [word, rows, share, count],
        selects: [itemsPick([word], layout)],
      })),
    },
  ];
}

function groupsFigure(groups: readonly Group[], layout: Layout): Figure {
  const drawn = groups.slice(0, MOST_PANELS);
  const across = Math.min(2, drawn.length);
  const bars = Math.min(BARS_A_GROUP, Math.max(...drawn.map((group) => group.words.length)));
  const cut = groups.length > drawn.length ? ` The first ${MOST_PANELS} groups are drawn.` : '';
  return {
    type: 'figure',
    title: 'Words that mark each group',
    caption: `The most telling first. A bar is the share of the group’s rows that hold the word.${cut} ${HINT}`,
    panels: drawn.map((group) => ({
      ...wordBars(group.words.slice(0, BARS_A_GROUP), layout, 'accent'),
      title: `${group.name} (${counted(group.rows, 'row')})`,
    })),
    across,
    ownAxes: true,
    height: Math.ceil(drawn.length / across) * (100 + 22 * bars),
  };
}

const groupsTable = (groups: readonly Group[], layout: Layout): TableBlock => ({
  type: 'table',
  title: 'Marking words',
  caption: `Those in at least 2 of a group’s rows, with G² of ${LEAST_G2} or more. Among thousands of words, some reach that by chance.`,
  sortable: true,
  columns: [
    WORD,
    { title: 'Group', format: 'text' },
    ROWS,
    { title: 'In the group', format: 'percent', explain: 'The share of the group’s rows that hold the word.' },
    { title: 'Elsewhere', format: 'percent', explain: 'The share of the other groups’ rows that hold it.' },
    {
      title: 'G²',
      format: 'number',
      decimals: 1,
      explain: 'The log-likelihood ratio: the evidence that the two shares differ.',
    },
  ],
  rows: groups
    .flatMap(({ name, words: own }) => own.map((word) => ({ name, ...word })))
    .sort((a, b) => b.g2 - a.g2)
    .map(({ word, name, rows, share, shareElsewhere, g2 }) => ({
      cells: [word, name, rows, share, shareElsewhere, g2],
      selects: [itemsPick([word], layout)],
    })),
});

function foundBlocks({ found, rows }: Result, { find }: WordsOptions): Block[] {
  if (!found) return [];
  if (found.rows === 0)
    return [{ type: 'text', text: `No row holds ${quoted(find!.trim())}. Only whole words are found.` }];
  const cut = found.first.length < found.rows ? ` The first ${whole(found.first.length)} are listed.` : '';
  return [
    {
      type: 'table',
      title: 'Rows that hold the words',
      caption: `${counted(found.rows, 'row')} (${percent(found.rows / rows)}) with ${itemsText(found.words)}.${cut}`,
      columns: [
        { title: 'Row', format: 'count', explain: 'The row’s number in the file.' },
        { title: 'Text', format: 'text' },
      ],
      rows: found.first.map(({ row, text }) => ({ cells: [row, text], selects: [[row]] })),
    },
  ];
}

function groupsSentence(groups: Result['groups'], marked: readonly Group[]): string[] {
  if (!groups) return [];
  if (marked.length === 0) return ['No word sets a group apart.'];
  const parts = marked
    .slice(0, GROUPS_IN_SUMMARY)
    .map(
      ({ name, words: own }, at) =>
        `${quoted(name)} ${at ? '' : 'is marked '}by ${quotedList(own.slice(0, 3).map(({ word }) => word))}`,
    );
  return [`The group ${parts.join('; ')}.`];
}

export const presentWords: Presenter<WordsOptions, Result> = (result, options) => {
  const {
    rows,
    wordCount,
    distinctWords,
    commonest,
    groups,
    view: { layout },
  } = result;
  const marked = groups?.filter((group) => group.words.length > 0) ?? [];
  const tabs: Tab[] = [
    { title: 'Commonest', blocks: commonestBlocks(result) },
    ...(marked.length
      ? [{ title: 'By group', blocks: [groupsFigure(marked, layout), groupsTable(marked, layout)] }]
      : []),
  ];
  return {
    summary: [
      `${counted(rows, 'text holds', 'texts hold')} ${counted(wordCount, 'word')}, ${whole(distinctWords)} of them different.`,
      ...commonest
        .slice(0, 1)
        .map(
          ({ word, share }) =>
            `The commonest${result.skippedWords ? ' that is not skipped' : ''} is ${quoted(word)}, in ${percent(share)} of the texts.`,
        ),
      ...groupsSentence(groups, marked),
    ],
    blocks: [...foundBlocks(result, options), { type: 'tabs', label: 'Views of the words', tabs }],
  };
};
