import type { ChartOptions } from '../../analyses/explore/chart/options';
import { planOf, type Plan } from '../../analyses/explore/chart/plan';
import type { Column } from '../../table/column';
import { distinctUpTo } from '../../table/distinct';
import type { Table } from '../../table/table';
import { block, call, column, comment, text, texts, type Code } from './code';

/** With more values than this, a number is cut into bins. */
const MOST_VALUES = { along: 36, other: 10 };

const MARGINS = {
  interval: 'if (length(x) > 1) qt(0.975, length(x) - 1) * sd(x) / sqrt(length(x)) else NA',
  se: 'sd(x) / sqrt(length(x))',
  sd: 'sd(x)',
};

const own = ({ name }: Column) => column(name, 'rows');

function groupsOf(given: Column, { period, bins, mark, along, series }: Plan): string {
  if (given.type === 'date')
    return `cut(${own(given)}, "${period === 'auto' ? 'month' : period === 'minute' ? 'min' : period}")`;
  const isAxis = given === along || (mark === 'heatmap' && given === series);
  const most = isAxis ? (mark === 'histogram' || bins ? 1 : MOST_VALUES.along) : MOST_VALUES.other;
  const isBinned = given.type === 'number' && distinctUpTo(given, most) > most;
  const groups = isBinned ? `cut(${own(given)}, ${isAxis ? Math.max(2, bins ?? 20) : 5})` : `factor(${own(given)})`;
  return isAxis ? groups : `addNA(${groups}, ifany = TRUE)`;
}

const logOf = ({ logMeasure, horizontal }: Plan) => logMeasure && `log = "${horizontal ? 'x' : 'y'}"`;

/** Draws `values`, a matrix with a row for each colour. */
function drawing(plan: Plan): Code {
  const { mark, layout, horizontal, series, errors } = plan;
  if (mark === 'heatmap') return 'heatmap(values, Rowv = NA, Colv = NA, scale = "none", main = panel)';
  if (mark === 'bar' || mark === 'histogram') {
    const shown = layout === 'grouped' ? 'values' : 'replace(values, is.na(values), 0)';
    const limits = `${horizontal ? 'x' : 'y'}lim = range(0, values, low[, , panel], high[, , panel], na.rm = TRUE)`;
    const hasErrors = errors !== 'none' && layout === 'grouped' && !plan.logMeasure;
    const ends = ['low', 'high'].map((end) => (horizontal ? `${end}[, , panel], at` : `at, ${end}[, , panel]`));
    const options = [
      layout === 'grouped' && 'beside = TRUE',
      horizontal && 'horiz = TRUE',
      series && 'legend.text = TRUE',
    ];
    return [
      `at <- ${call('barplot', shown, ...options, hasErrors && limits, 'main = panel')}`,
      hasErrors && `segments(${ends.join(', ')})`,
    ];
  }
  return [
    call('matplot', 't(values)', `type = "${mark === 'point' ? 'p' : 'o'}"`, 'pch = 16', 'xaxt = "n"', 'main = panel'),
    'axis(1, at = seq_len(ncol(values)), labels = colnames(values))',
  ];
}

function summaries(plan: Plan): Code {
  const { measure, statistic, errors, layout, series, mark } = plan;
  const values = measure ? own(measure) : 'seq_len(nrow(rows))';
  const isSpread = mark === 'box' || mark === 'violin';
  return [
    `result <- tapply(${values}, groups, ${statistic === 'count' ? 'length' : statistic})`,
    layout === 'shares' && `result <- proportions(replace(result, is.na(result), 0), ${series ? 'c(2, 3)' : 3})`,
    errors !== 'none' && [
      `margin <- tapply(${values}, groups, function(x) ${MARGINS[errors]})`,
      'low <- result - margin',
      'high <- result + margin',
    ],
    'drop(result)',
    isSpread
      ? call('boxplot', `split(${values}, groups, drop = TRUE)`, plan.horizontal && 'horizontal = TRUE', logOf(plan))
      : block('for (panel in seq_len(dim(result)[3])) {', [
          'values <- array(result[, , panel], dim(result)[1:2], dimnames(result)[1:2])',
          mark === 'heatmap' ? block('if (min(dim(values)) > 1) {', drawing(plan)) : drawing(plan),
        ]).replaceAll('main = panel', 'main = dimnames(result)[[3]][panel]'),
  ];
}

function points({ along, measure, series, size, panels }: Plan): Code {
  const across = along!.type === 'category' ? `jitter(as.integer(${own(along!)}))` : own(along!);
  return [
    panels && comment('All panels are drawn as one here.'),
    call(
      'plot',
      across,
      own(measure!),
      series && `col = factor(${own(series)})`,
      size && `cex = 3 * sqrt(abs(${own(size)}) / max(abs(${own(size)})))`,
      `xlab = ${text(along!.name)}`,
      `ylab = ${text(measure!.name)}`,
    ),
    `result <- summary(${own(measure!)})`,
    'result',
  ];
}

export function chartCode(options: ChartOptions, table: Table): Code {
  const plan = planOf(table, options);
  const { along, series, panels, measure, size, mark } = plan;
  const needed = [along, measure, size, mark === 'heatmap' ? series : undefined].flatMap((each) => each?.name ?? []);
  const isSpread = mark === 'box' || mark === 'violin';
  const positive = [
    plan.logAlong && along,
    plan.logMeasure && (mark === 'heatmap' ? series : (isSpread || !plan.statistic) && measure),
  ];
  const rows = [
    `rows <- data[complete.cases(data[${texts([...new Set(needed)])}]), , drop = FALSE]`,
    positive.map((each) => each && `rows <- rows[${own(each)} > 0, , drop = FALSE]`),
  ];
  if (plan.statistic === null) return [rows, points(plan)];
  const groups = [series, along, panels].map((each) => (each ? groupsOf(each, plan) : 'character(nrow(rows))'));
  return [
    comment(
      'These are the figures of every group, in a plainer picture. Where Assay chooses bins or a period, they may differ here.',
    ),
    rows,
    `groups <- ${call('list', ...groups)}`,
    summaries(plan),
  ];
}
