import { counted, whole } from '../../core/words';

/** How early stopping ended. `further` of the `rounds`, such as trees, were tried after the best. */
export function stoppingWords({ rows, stopped }: { rows: number; stopped: boolean }, further: number, rounds: string) {
  const aside = `the ${counted(rows, 'training row')} set aside`;
  return stopped
    ? `It stopped early: the next ${whole(further)} did no better on ${aside}.`
    : `It had not stopped gaining on ${aside}, so more ${rounds} may help.`;
}
