import type { AnalysisOptions } from '../../analyses/registry';
import { columnNamed, numberColumns, type Table } from '../../table/table';
import { chartCode } from './chart';
import { block, call, column, comment, text, texts, type Code } from './code';
import { descriptivesCode } from './descriptives';
import { pivotTableCode } from './pivot-table';
import type { Translations } from './translate';

const result = (code: string) => [`result <- ${code}`, 'result'];
const colouredBy = (name?: string) => name !== undefined && `col = factor(${column(name)})`;
const labels = (x: string, y: string) => `xlab = ${text(x)}, ylab = ${text(y)}`;

function groups({ column: name, by }: { column: string; by: string }, table: Table): Code {
  if (columnNamed(table, name).type === 'category') {
    return [
      `counts <- table(${column(by)}, ${column(name)})`,
      'counts',
      'proportions(counts, margin = 1)',
      result('chisq.test(counts, correct = FALSE)'),
    ];
  }
  return [
    `both <- droplevels(na.omit(data.frame(value = ${column(name)}, group = factor(${column(by)}))))`,
    'aggregate(value ~ group, both, function(x) c(rows = length(x), mean = mean(x), sd = sd(x), median = median(x)))',
    `boxplot(value ~ group, both, ${labels(by, name)})`,
    block(
      block('result <- if (nlevels(both$group) == 2) {', 't.test(value ~ group, both)', '} else {'),
      'oneway.test(value ~ group, both, var.equal = TRUE)',
    ),
    'result',
    'kruskal.test(value ~ group, both) # The same question of the ranks',
  ];
}

export const EXPLORE_CODE = {
  chart: chartCode,
  profile: () => ['str(data)', 'summary(data)', result('colSums(is.na(data)) # Gaps')],
  rows: ({ columns, limit }) => result(`head(${columns ? `data[${texts(columns)}]` : 'data'}, ${limit ?? 'Inf'})`),
  distribution({ column: name, bins, transform }, table) {
    const { type } = columnNamed(table, name);
    const values = `x <- na.omit(${column(name)})`;
    if (type === 'category') return [values, result('table(x)'), `barplot(result, main = ${text(name)})`];
    const title = `main = ${text(name)}`;
    if (type === 'date')
      return [values, result('summary(x)'), `hist(x, breaks = ${bins ?? 20}, freq = TRUE, ${title})`];
    return [
      values,
      result('c(mean = mean(x), sd = sd(x), quantile(x))'),
      call('hist', 'x', bins !== undefined && `breaks = seq(min(x), max(x), length.out = ${bins + 1})`, title),
      transform !== 'auto' && transform !== 'none' && `hist(${transform}(x))`,
      'qqnorm(x)',
      'qqline(x)',
      'if (length(x) %in% 3:5000 && sd(x) > 0) shapiro.test(x)',
    ];
  },
  correlation({ columns, method }, table) {
    const numbers = numberColumns(table);
    const chosen = `data[${texts(columns ?? numbers.map(({ name }) => name))}]`;
    return result(call('cor', chosen, `method = "${method}"`, 'use = "pairwise.complete.obs"'));
  },
  groups,
  descriptives: descriptivesCode,
  'pivot-table': pivotTableCode,
  'mean-test'({ column: name, pairedWith, mean }) {
    const values = `x <- ${column(name)}${pairedWith === undefined ? '' : ` - ${column(pairedWith)}`}`;
    const operands = [column(name), pairedWith !== undefined && column(pairedWith), String(mean)];
    return [
      values,
      result(`t.test(x, mu = ${mean})`),
      `by_ranks <- wilcox.test(${call('decimal_differences', `x - ${mean}`, ...operands)})`,
      'by_ranks',
    ];
  },
  scatter({ x, y, colour, line, loess, span, logX, logY }, table) {
    const axis = (name: string, isLog: boolean) => (isLog ? `log10(${column(name)})` : column(name));
    const title = (name: string, isLog: boolean) => (isLog ? `log10 of ${name}` : name);
    const across = columnNamed(table, x).type === 'date' ? `as.numeric(${column(x)})` : axis(x, logX);
    return [
      call('plot', axis(x, logX), axis(y, logY), colouredBy(colour), labels(title(x, logX), title(y, logY))),
      `both <- data.frame(x = ${across}, y = ${axis(y, logY)})`,
      'both <- both[is.finite(both$x) & is.finite(both$y), ]',
      line && ['abline(lm(y ~ x, both)) # For all rows together'],
      loess && `lines(loess.smooth(both$x, both$y, span = ${span}, degree = 2, family = "gaussian"))`,
      result('cor.test(both$x, both$y)'),
    ];
  },
  'scatter-matrix': ({ columns, colour }) => [
    `x <- data[${texts(columns)}]`,
    call('pairs', 'x', colouredBy(colour)),
    result('cor(x, use = "pairwise.complete.obs")'),
  ],
  'scatter-3d': ({ x, y, z }) => [
    comment('Base R has no plot that can be turned (see the package rgl). The nearest is a still one.'),
    `three <- na.omit(data.frame(x = ${column(x)}, y = ${column(y)}, z = ${column(z)}))`,
    `lattice::cloud(z ~ x * y, three, ${labels(x, y)}, zlab = ${text(z)})`,
    result('cor(three)'),
  ],
  trend({ x, y, statistic, period, by }, table) {
    const isDate = columnNamed(table, x).type === 'date';
    const unit = period === 'auto' ? 'month' : period === 'minute' ? 'min' : period;
    const summary = y === undefined ? 'length' : { mean: 'mean', total: 'sum', count: 'length' }[statistic];
    return [
      isDate && period === 'auto' && comment('Assay chooses the period from the dates. Change it here.'),
      !isDate && comment('Each value is a point here. Assay gathers many values into ranges.'),
      `rows <- data[complete.cases(data[${texts(y === undefined ? [x] : [x, y])}]), , drop = FALSE]`,
      `period <- ${isDate ? `cut(${column(x, 'rows')}, "${unit}")` : `factor(${column(x, 'rows')})`}`,
      result(
        `tapply(${column(y ?? x, 'rows')}, list(period${by === undefined ? '' : `, ${column(by, 'rows')}`}), ${summary})`,
      ),
      `matplot(result, type = "l", xaxt = "n", ${labels(x, y ?? 'Rows')})`,
      'axis(1, at = seq_len(nlevels(period)), labels = levels(period))',
    ];
  },
} satisfies Partial<Translations<AnalysisOptions, Table>>;
