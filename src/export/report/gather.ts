import { analysisOptions, nameOf, type AnalysisOptions } from '../../analyses/registry';
import { originNote } from '../../analyses/watch/differences';
import { isCancelled, messageOf } from '../../core/problem';
import type { AnswerOf, InputOf } from '../../engine/queries';
import type { Presentation } from '../../present/presentation';
import { present } from '../../present/registry';
import { unseenStepsNotes } from '../../recipe/attachments';
import type { Recipe, Source } from '../../recipe/recipe';
import { ownStepsOf, stepsDone, type AskOfSteps, type OwnSteps, type Preparation } from './steps';

/** A question to the engine, which is the `part`th of `parts` that a report asks. */
export type Ask = <Name extends 'analyse' | 'effects' | 'outline'>(
  name: Name,
  input: InputOf<Name>,
  place: { part: number; parts: number },
) => Promise<AnswerOf<Name>>;

export type Outcome = (Presentation & { notes: string[] }) | { error: string };

export interface Report extends Preparation {
  title: string;
  remarks?: string;
  fileName: string;
  /** The file as it was read, before any step. */
  data: Outcome;
  results: { title: string; remarks?: string; ownSteps: OwnSteps[]; outcome: Outcome }[];
}

export const automaticTitle = (fileName: string) => `Report on ${fileName}`;

/** Runs all that a report shows. `source` is the recipe as the engine knows it. Only an unreadable file throws. */
export async function gather(recipe: Recipe, source: Source, fileName: string, ask: Ask): Promise<Report> {
  const place = (part: number) => ({ part, parts: recipe.analyses.length + 1 });
  const askIn =
    (part: number): AskOfSteps =>
    (name, input) =>
      ask(name, input, place(part));
  async function outcomeOf(from: Source, options: AnalysisOptions, part: number): Promise<Outcome> {
    try {
      const result = await ask('analyse', { source: from, options }, place(part));
      const notes = [unseenStepsNotes(options.id, from.steps), originNote(options, result, recipe) ?? [], result.notes];
      return { ...present(result, options), notes: notes.flat() };
    } catch (error) {
      if (isCancelled(error)) throw error;
      return { error: messageOf(error) };
    }
  }

  const unprepared = { ...source, steps: [] };
  await ask('outline', { source: unprepared }, place(0));
  const data = await outcomeOf(unprepared, analysisOptions.parse({ id: 'data', kind: 'profile' }), 0);
  const preparation = await stepsDone(unprepared, source.steps, askIn(0));
  const results: Report['results'] = [];
  for (const [at, options] of recipe.analyses.entries())
    results.push({
      title: nameOf(options),
      remarks: options.remarks,
      ownSteps: await ownStepsOf(options, source, askIn(at + 1)),
      outcome: await outcomeOf(source, options, at + 1),
    });
  return {
    title: recipe.title?.trim() || automaticTitle(fileName),
    remarks: recipe.remarks,
    fileName,
    // Findings are advice on what to do next, which the steps may have taken.
    data:
      'error' in data
        ? data
        : { ...data, summary: data.summary.slice(0, 1), blocks: data.blocks.filter(({ type }) => type === 'table') },
    ...preparation,
    results,
  };
}
