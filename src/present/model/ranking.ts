import type { OptionsOf, ResultOf } from '../../analyses/analysis';
import type { compare } from '../../analyses/model/compare';
import type { ContestEntry, Standing } from '../../analyses/model/standings';
import { rounded } from '../../core/words';
import { bestFirst, metricOf, scoreOf } from '../../metrics/catalog';
import { HIGH, LOW, pText } from '../explore/wording';
import { figure, type Mark, type Panel } from '../figure';
import type { Block, TableBlock, TableRow } from '../presentation';
import { detail } from './detail';
import { openingOf } from './opening';
import { leadingMetrics, metricAxis, metricColumn, scoreDatum, scoreWords, testWords, TIME_COLUMN } from './scores';

type Result = ResultOf<typeof compare>;

const HOW = {
  bootstrap: 'a paired bootstrap of the test rows',
  'corrected-t': 'Nadeau and Bengio’s corrected test over the splits',
};

export function rankingTable(result: Result, options: OptionsOf<typeof compare>, hasBaseline: boolean): TableBlock {
  const { metric, ranking, learners, baseline, view, lead } = result;
  const others = leadingMetrics((learners[ranking[0]] as Standing).test).filter((name) => name !== metric);
  const noInterval = { reason: 'The score is undefined on too many samples of these rows.' };
  function row(name: string, { test, train, interval }: Standing, seconds: number | null): TableRow {
    const [tested, trained] = [test, train].map((scores) => scoreOf(scores, metric));
    // Profit is a sum over rows, so the two sets do not compare.
    const gap = tested === null || trained === null || metric === 'profit' ? null : bestFirst(metric)(tested, trained);
    const ends = [interval?.low ?? noInterval, interval?.high ?? noInterval];
    return {
      cells: [name, scoreDatum(test, metric), ...ends, ...others.map((other) => scoreDatum(test, other)), gap, seconds],
    };
  }
  const rows = ranking.map((name, place) => ({
    ...row(`${place + 1}. ${name}`, learners[name] as Standing, view[name]!.seconds),
    action: openingOf(name, result, options),
    tone: place === 0 ? ('strong' as const) : undefined,
  }));
  const unranked =
    hasBaseline || 'error' in baseline ? [] : [{ ...row('Baseline', baseline, null), tone: 'faint' as const }];
  const { format } = metricColumn(metric);
  return {
    type: 'table',
    title: 'Ranking',
    caption: `${lead ? `The intervals and the lead are from ${HOW[lead.method]}. ` : ''}Click a model to open it as its own analysis.`,
    columns: [
      { title: 'Model', format: 'text' },
      metricColumn(metric),
      { ...LOW, format },
      { ...HIGH, format },
      ...others.map((name, at) => ({ ...metricColumn(name), isDetail: at >= 2 })),
      {
        ...metricColumn(metric, 'Training gap'),
        explain: `How much better its ${metricOf(metric).title} is on the rows that it learned from. A wide gap means that it memorises them.`,
        isDetail: true,
      },
      detail(TIME_COLUMN),
    ],
    rows: [...rows, ...unranked],
  };
}

export function intervalFigure({ metric, ranking, learners }: Result, drawn: string[]): Block[] {
  const entered = Object.keys(learners);
  const marks = ranking.flatMap((name): Mark[] => {
    const { test, interval } = learners[name] as Standing;
    if (!interval || !drawn.includes(name)) return [];
    const ends = { low: [interval.low], high: [interval.high] };
    return [
      { type: 'intervals', names: [name], estimates: [scoreOf(test, metric)!], ...ends, colour: entered.indexOf(name) },
    ];
  });
  const caption =
    'Two intervals can overlap though one model is surely better, because both are scored on the same rows.';
  const panel: Panel = { x: metricAxis(metric), y: { title: '', scale: 'category' }, marks };
  return marks.length ? [figure('Scores with 95% intervals', panel, { caption, height: 110 + 36 * marks.length })] : [];
}

function leadWords({ lead, metric }: Result): string {
  if (!lead) return '';
  const { over, difference, low, pValue } = lead;
  const runnerUp = over ?? 'the baseline';
  if (difference === 0) return `It is level with ${runnerUp}.`;
  const amount = metricOf(metric).isShare ? `${rounded(100 * difference, 2)} points` : rounded(difference, 2);
  return `Its lead of ${amount} over ${runnerUp} ${low > 0 ? 'is more than noise' : 'could be noise'} (${pText(pValue)}).`;
}

export function verdict(result: Result, options: OptionsOf<typeof compare>): string[] {
  const { metric, ranking, learners, baseline } = result;
  const scoreFor = (entry: ContestEntry) => ('test' in entry ? scoreOf(entry.test, metric) : null);
  const words = (entry: ContestEntry) => scoreWords(metric, scoreFor(entry));
  const [best] = ranking;
  const rows = testWords(options.validation, (learners[best] as Standing).test.rows);
  if (scoreFor(learners[best]) === null)
    return [`${metricOf(metric).title} is undefined on these ${rows}. Rank by another metric.`];
  if (bestFirst(metric)(scoreFor(learners[best]), scoreFor(baseline)) >= 0) {
    return [`No model beats the baseline, which ignores the inputs and has ${words(baseline)} on ${rows}.`];
  }
  return [
    `${best} ranks best, with ${words(learners[best])} on ${rows}.`,
    leadWords(result),
    `The baseline has ${words(baseline)}.`,
  ].filter(Boolean);
}
