import { listed, rounded, toDigits } from '../../../core/words';
import type { SplitCondition } from '../../../learners/single-trees/nest';
import { DAY } from '../../../table/calendar';
import { isoDate } from '../../../table/column';

interface Range {
  column: string;
  low?: number;
  high?: number;
  /** It holds its high end rather than its low one. */
  closed: boolean;
  isDate?: true;
}

/** What the rows of a branch have in common. */
export type Condition = Range | { column: string; levels: string[] };

/** `branch` is `left`, `right`, or the level of a split with a branch for each. */
export function branchConditionOf(
  column: string,
  question: SplitCondition,
  branch: string,
  closed: boolean,
): Condition {
  const { threshold, isDate, levels, otherLevels } = question;
  if (threshold !== undefined) return { column, closed, isDate, [branch === 'left' ? 'high' : 'low']: threshold };
  return { column, levels: (branch === 'left' ? levels : otherLevels) ?? [branch] };
}

/** One condition for each column, in the order in which they were first asked. */
export function mergeConditions(conditions: readonly Condition[]): Condition[] {
  const byColumn = new Map<string, Condition>();
  for (const condition of conditions) {
    const earlier = byColumn.get(condition.column);
    if (!earlier) byColumn.set(condition.column, condition);
    else if ('levels' in condition && 'levels' in earlier) {
      const allowed = new Set(earlier.levels);
      byColumn.set(condition.column, { ...condition, levels: condition.levels.filter((level) => allowed.has(level)) });
    } else byColumn.set(condition.column, { ...earlier, ...condition }); // A later cut lies inside the earlier ones.
  }
  return [...byColumn.values()];
}

/** A short threshold stays whole, since rounding 2.5 or 20,250,604.5 would move rows across it. */
function thresholdText(value: number, isExact: boolean): string {
  if (isExact) return String(value);
  const text = String(toDigits(value, 15));
  const decimals = /^-?\d+(?:\.(\d{1,3}))?$/.exec(text);
  return decimals ? rounded(value, 4, decimals[1]?.length ?? 0) : rounded(value, Math.max(5, text.indexOf('.') + 1));
}

/** What a condition asks of its column: "< 2.5", "is red or blue". `isExact` keeps every digit. */
export function demandText(condition: Condition, isExact = false): string {
  if ('levels' in condition) return `is ${listed(condition.levels, 6, 'or')}`;
  const { low, high, closed, isDate } = condition;
  const spell = (value: number) => (isDate ? isoDate(Math.round(value * DAY)) : thresholdText(value, isExact));
  const ends = [
    low !== undefined && `${closed ? '>' : '≥'} ${spell(low)}`,
    high !== undefined && `${closed ? '≤' : '<'} ${spell(high)}`,
  ];
  return ends.filter(Boolean).join(' and ');
}

export const conditionText = (condition: Condition) => `${condition.column} ${demandText(condition)}`;
