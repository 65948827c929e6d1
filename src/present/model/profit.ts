import { quoted, rounded } from '../../core/words';
import { profitOf } from '../../metrics/profit';
import type { Block, Finding } from '../presentation';
import type { ClassScoring } from './confusion';
import { cutoffOf, depth, overlaid, shareAxis, type OperatingPoint, type CurveSeries } from './curves';

const advice = (title: string, findings: Omit<Finding, 'tag' | 'level'>[]): Block => ({
  type: 'findings',
  title,
  findings: findings.map((finding) => ({ tag: 'Profit', level: 'advice', ...finding })),
});

function offer({ name, scores, bestCutoff }: CurveSeries, { rowsWords }: ClassScoring) {
  const { cutoff, profit } = bestCutoff!;
  const now = scores!.profit!;
  const subject = name === undefined ? '' : `${name}: `;
  if (profit - now <= 1e-9 * Math.abs(profit))
    return {
      text: `${subject}No cut-off earns more than the current one, ${rounded(now)} on these ${rowsWords}.`,
      actions: [],
    };
  return {
    text: `${subject}A cut-off of ${cutoff} would earn ${rounded(profit)} on these ${rowsWords}, against ${rounded(now)} now. It is picked on these rows, so expect a little less on new ones.`,
    actions: [{ label: `Use cut-off ${cutoff}`, options: { cutoff } }],
  };
}

export function profitBlocks(all: readonly CurveSeries[], scoring: ClassScoring): Block[] {
  const { profit: stakes } = scoring;
  if (!stakes) {
    const text = 'Say what a find gains and what a mistake costs, to see the profit at each cut-off and the best one.';
    return [
      advice('Gains and costs', [{ text, actions: [{ label: 'Set gains and costs', options: { profit: {} } }] }]),
    ];
  }
  const y = {
    title: 'Profit',
    of: ({ positives, negatives, hits, falseAlarms }: OperatingPoint) =>
      profitOf(stakes, positives, negatives, hits, falseAlarms),
  };
  const charts = [
    {
      title: 'Profit by cut-off',
      caption: `The profit on the ${scoring.rowsWords}, when those above each cut-off are called ${quoted(scoring.positive)}.`,
      x: { title: 'Cut-off', of: cutoffOf },
    },
    {
      title: 'Profit by share called',
      caption: 'The same, by how far down the ranking the calls reach.',
      x: { ...shareAxis('Share of rows, likeliest first'), of: depth },
    },
  ];
  return [
    advice(
      'Best cut-off',
      all.map((series) => offer(series, scoring)),
    ),
    { type: 'row', blocks: charts.map((chart) => overlaid({ ...chart, y, guides: [] }, all, scoring)) },
  ];
}
