import { choiceOption } from '../core/options';
import { Problem } from '../core/problem';
import { keyed } from '../core/records';
import { quoted } from '../core/words';
import { METRIC_NAMES, metricOf, type MetricName } from './catalog';

/** A choice among the metrics that can rank, less those in `barred`. */
export function metricOption(title: string, barred: readonly MetricName[] = []) {
  const names = METRIC_NAMES.filter((name) => metricOf(name).better && !barred.includes(name));
  return choiceOption(title, keyed(names, (_, i) => metricOf(names[i]).title) as Record<MetricName, string>, {
    description: 'RMSE for a number and AUC for classes, unless you choose.',
    placeholder: 'RMSE or AUC',
    widget: 'metric',
  }).optional();
}

export function metricSuits(name: MetricName, classCount: number): boolean {
  const { target, classes } = metricOf(name);
  return classCount === 0
    ? target === 'number'
    : target === 'category' && classes !== (classCount === 2 ? 'more' : 'two');
}

/** The chosen metric or the usual one. A target of numbers has no classes. */
export function metricFor(target: string, classCount: number, chosen?: MetricName): MetricName {
  if (!chosen) return classCount ? 'auc' : 'rmse';
  if (metricSuits(chosen, classCount)) return chosen;
  const holds = classCount ? `${classCount} classes` : 'numbers';
  throw new Problem(
    `${metricOf(chosen).title} cannot score ${quoted(target)}, which holds ${holds}. Choose another metric.`,
  );
}
