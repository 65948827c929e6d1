import { ANALYSES, type AnalysisOptions } from '../../src/analyses/registry';
import { kindOf } from '../../src/core/kinds';
import { LEARNERS } from '../../src/learners/registry';
import { adviceOf, analysisTopic, learnerTopic, SHAPLEY, TUNING, type Topic } from '../../src/present/guide';
import { linkTo, page, table } from './markdown';

const analysesOf = (...groups: string[]) =>
  ANALYSES.filter(({ group }) => groups.includes(group)).map((analysis) =>
    analysisTopic(kindOf(analysis) as AnalysisOptions['kind']),
  );

export const FAMILIES = [
  { name: 'Exploring', topics: analysesOf('Show', 'Explore', 'Test'), details: '[Exploring](exploring.md)' },
  { name: 'Clustering', topics: analysesOf('Cluster'), details: '[Clustering](clustering.md)' },
  { name: 'Maps', topics: analysesOf('Map'), details: '[Maps](maps.md)' },
  {
    name: 'Patterns',
    topics: analysesOf('Patterns'),
    details: '[Rules and words](rules.md), [anomalies](anomalies.md)',
  },
  {
    name: 'Models',
    topics: [...analysesOf('Model'), TUNING, SHAPLEY],
    details: '[Validation](validation.md), [comparing and tuning](comparing.md), [Shapley values](shapley.md)',
  },
  {
    name: 'Learners',
    topics: LEARNERS.map((learner) => learnerTopic(kindOf(learner))),
    details:
      '[The best model](best-model.md), [regression](regression.md), [trees](trees.md), [ensembles](ensembles.md), [others](learners.md)',
  },
  {
    name: 'Forecasting',
    topics: analysesOf('Forecast'),
    details: '[Forecasting](../forecasting.md)',
  },
  { name: 'Watching', topics: analysesOf('Learn'), details: '[Watching an algorithm](../watching.md)' },
];

/** Backticks keep Markdown out of the TeX. */
const prose = (text: string) => text.replace(/\$(.+?)\$/g, (_, tex) => `$\`${tex}\`$`);

const section = ({ title, guide }: Topic) => [
  `### ${title}`,
  prose(guide.does),
  ...(guide.formula ?? []).map((line) => `\`\`\`math\n${line}\n\`\`\``),
  guide.where && prose(guide.where),
  [...adviceOf(guide), ...(guide.sources ?? []).map((text) => ({ label: 'Source', text }))]
    .map(({ label, text }) => `- **${label}.** ${prose(text)}`)
    .join('\n'),
];

export const methodsPage = () =>
  page('Methods', [
    'These are the texts that **How it works** shows beside each result.',
    table(
      ['Family', 'Methods', 'Conventions, results and limits'],
      FAMILIES.map(({ name, topics, details }) => [name, topics.map(({ title }) => linkTo(title)).join(', '), details]),
    ),
    ...FAMILIES.flatMap(({ name, topics }) => [`## ${name}`, ...topics.flatMap(section)]),
  ]);
