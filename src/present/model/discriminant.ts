import { listed, named, percent, whole } from '../../core/words';
import type { discriminant } from '../../learners/discriminant';
import type { DiscriminantView } from '../../learners/discriminant/view';
import type { SummaryOf } from '../../learners/learner';
import { columnHeading } from '../explore/wording';
import { figure, ONLY_DRAWN, type Figure } from '../figure';
import type { TableBlock } from '../presentation';
import { classBars } from './class-bars';
import type { FitPresenter } from './fit';
import { tabsOf } from './regression/shared';

type Summary = SummaryOf<typeof discriminant>;

const MOST_SHOWN = 6;
const INPUT = columnHeading('Input');

function picture({ histograms, plane }: DiscriminantView, { discriminants }: Summary, remark: string): Figure {
  const title = 'The classes on the discriminants';
  if (histograms) {
    return figure(
      title,
      { x: { title: 'Discriminant 1' }, y: { title: 'Rows', whole: true }, marks: classBars(histograms) },
      { caption: `The training rows along the direction that parts the classes most.${remark}` },
    );
  }
  const [x, y] = discriminants.map(({ share }, at) => ({ title: `Discriminant ${at + 1} (${percent(share, 0)})` }));
  const thinned =
    plane.drawn < plane.total
      ? ` About ${whole(plane.drawn)} of the ${whole(plane.total)} are drawn. ${ONLY_DRAWN}`
      : '';
  return figure(
    title,
    {
      x,
      y,
      marks: plane.classes.flatMap((each, colour) => (each.rows.length ? { type: 'points', colour, ...each } : [])),
    },
    { caption: `The training rows on the two directions that part the classes most.${remark}${thinned}`, height: 420 },
  );
}

function coefficientTable({ discriminants, means }: Summary): TableBlock {
  const shown = discriminants.slice(0, MOST_SHOWN);
  const more =
    shown.length < discriminants.length ? ` These are the first ${MOST_SHOWN} of ${discriminants.length}.` : '';
  const explain = 'The coefficient for one standard deviation of the input within the classes.';
  return {
    type: 'table',
    title: 'Standardized coefficients',
    caption: `The further from 0, the more an input counts in that direction.${more}`,
    columns: [INPUT, ...shown.map((_, at) => columnHeading(`Discriminant ${at + 1}`, 'number', explain))],
    rows: [
      {
        cells: ['Share of the separation', ...shown.map(({ share }) => share)],
        format: 'percent',
        explain: 'Its share of the variance between the classes’ means. R calls it the proportion of trace.',
        tone: 'strong',
      },
      ...Object.keys(means).map((name) => ({ cells: [name, ...shown.map(({ standardized }) => standardized[name])] })),
    ],
  };
}

function meanTable({ priors, means }: Summary): TableBlock {
  const classes = Object.keys(priors);
  const explain = 'Among the training rows of this class. The mean of a level’s dummy is that level’s share.';
  return {
    type: 'table',
    title: 'Means in each class',
    columns: [INPUT, ...classes.map((name) => columnHeading(name, 'number', explain))],
    rows: [
      { cells: ['Share of all rows', ...Object.values(priors)], format: 'share', tone: 'strong' },
      ...Object.entries(means).map(([name, own]) => ({
        cells: [name, ...Object.values(own)],
        format: 'number' as const,
      })),
    ],
  };
}

function leadOf({ discriminants }: Summary): string {
  if (discriminants.length === 0) return 'No direction parts the classes’ means.';
  const [{ share, standardized }] = discriminants;
  const leading = Object.entries(standardized)
    .sort(([, a], [, b]) => Math.abs(b) - Math.abs(a))
    .slice(0, 3)
    .map(([name]) => named(name));
  const subject =
    discriminants.length > 1
      ? `The first discriminant holds ${percent(share, 0)} of the separation, and`
      : 'The discriminant';
  return `${subject} leans most on ${listed(leading)}.`;
}

export const presentDiscriminant: FitPresenter<Summary, { covariance: string }, DiscriminantView> = (
  fit,
  { options, view },
) => {
  const remark =
    options.covariance === 'separate' ? ' The model also uses differences in spread, in every direction.' : '';
  return {
    summary: [leadOf(fit)],
    blocks: [
      tabsOf('The fit', [
        ['Discriminants', view && [picture(view, fit, remark)]],
        ['Coefficients', fit.discriminants.length ? [coefficientTable(fit)] : []],
        ['Means', [meanTable(fit)]],
      ]),
    ],
  };
};
