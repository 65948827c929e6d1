import type { Chart } from './scene';

const WRONG = 'The share of the points that are given the wrong class';

export const MEASURES = {
  squares: {
    title: 'Sum of squares within clusters',
    explain: 'The squared distances from the points to their centres, added up. Neither move can raise it.',
    format: 'number',
  },
  likelihood: {
    title: 'Log likelihood',
    explain: 'How probable the clusters make the points. Higher is better, and no round of EM lowers it.',
    format: 'number',
  },
  groups: {
    title: 'Separate groups of core points',
    explain: 'Each core point starts alone. The groups that are left when none can reach another are the clusters.',
    format: 'number',
  },
  stress: {
    title: 'Stress',
    explain: 'The misfit between the distances on the map and the given ones. Lower is better.',
    format: 'number',
  },
  divergence: {
    title: 'Divergence',
    explain: 'How far the chances of being neighbours on the map are from those in the data. Lower is better.',
    format: 'number',
  },
  logLoss: {
    title: 'Log loss',
    explain: 'How surprised the network is by the actual classes. This is what training lowers.',
    format: 'number',
  },
  violation: {
    title: 'Worst violation',
    explain: 'How far the worst pair of points is from what the widest margin needs. The search ends below 0.001.',
    format: 'number',
  },
  wrong: { title: 'Training error', explain: `${WRONG}. New points would usually fare worse.`, format: 'percent' },
  vote: { title: 'Training error of the vote', explain: `${WRONG} by the stumps so far.`, format: 'percent' },
  bothWrong: {
    title: 'Points wrong',
    explain: `${WRONG}, among those that the tree grew on and among those held out.`,
    format: 'percent',
  },
  bothMissed: {
    title: 'Error (RMSE)',
    explain:
      'The typical distance up or down to the curve, from the points that it was fitted to and from those held out.',
    format: 'number',
  },
} as const;

export type Measure = keyof typeof MEASURES;

export const chartOf = (measure: Measure, across: string, at: number[], values: (number | null)[]): Chart => ({
  ...MEASURES[measure],
  across,
  at,
  series: [{ colour: 'accent', values }],
});
