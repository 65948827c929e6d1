import { counted, whole } from '../../core/words';
import type { Mark } from '../figure';

type Line = Extract<Mark, { type: 'line' }>;

/** Lines of error as a model grows, and where it was cut back to. A line of one point is drawn as a dot. */
export const progressMarks = (lines: Omit<Line, 'type'>[], kept?: number): Mark[] => [
  ...lines.map((line): Mark => ({ type: 'line', ...line, dotted: line.x.length === 1 })),
  ...(kept ? [{ type: 'rule', axis: 'x', at: kept, label: `${whole(kept)} kept` } as const] : []),
];

/** How early stopping ended. `further` of the `rounds`, such as trees, were tried after the best. */
export function stoppingWords({ rows, stopped }: { rows: number; stopped: boolean }, further: number, rounds: string) {
  const aside = `the ${counted(rows, 'training row')} set aside`;
  return stopped
    ? `It stopped early: the next ${whole(further)} did no better on ${aside}.`
    : `It had not stopped gaining on ${aside}, so more ${rounds} may help.`;
}
