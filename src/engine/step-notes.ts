import type { AnalysisContext } from '../analyses/context';
import { unmetered } from '../core/work';
import { stepFor } from '../steps/registry';
import { inputsOf } from '../steps/run';

/** What the steps behind a result have to say, such as the rows that a join found no match for. */
export async function stepNotes({ steps, prepared, cached, work }: AnalysisContext): Promise<string[]> {
  const notes: string[] = [];
  for (const [at, step] of steps.entries()) {
    const definition = stepFor(step);
    if (!definition.notes) continue;
    const own = await cached(['step notes', steps.slice(0, at + 1)], unmetered(work), async (ownWork) =>
      definition.notes!(await prepared(steps.slice(0, at)), step, await inputsOf(step, ownWork)),
    );
    notes.push(...own);
  }
  return notes;
}
