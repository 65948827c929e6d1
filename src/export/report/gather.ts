import { analysisOptions, nameOf, type AnalysisOptions } from '../../analyses/registry';
import { originNote } from '../../analyses/watch/differences';
import { isCancelled, messageOf } from '../../core/problem';
import type { AnswerOf, InputOf } from '../../engine/queries';
import { customised, editsFor } from '../../present/customise';
import { identified } from '../../present/identity';
import { mapBlocks } from '../../present/map-blocks';
import type { Presentation } from '../../present/presentation';
import { present } from '../../present/registry';
import { styled } from '../../present/table-style';
import { unseenStepsNotes } from '../../recipe/attachments';
import { titleOfTable } from '../../recipe/files';
import type { Recipe, Source } from '../../recipe/recipe';
import { inheritedSteps, MAIN, sourceFor, tableNameOf, tablesOf } from '../../recipe/tables';
import { inTable } from '../../steps/run';
import { ownStepsOf, stepsDone, type AskOfSteps, type OwnSteps, type Preparation } from './steps';

/** A question to the engine, which is the `part`th of `parts` that a report asks. */
export type Ask = <Name extends 'analyse' | 'effects' | 'outline'>(
  name: Name,
  input: InputOf<Name>,
  place: { part: number; parts: number },
) => Promise<AnswerOf<Name>>;

export type ReportedOutcome = (Presentation & { notes: string[] }) | { error: string };

export interface TableDone extends Preparation {
  title: string;
  /** Its file as it was read, before any step, or the table that it branches from. */
  start: { fileName: string; sheet?: string; profile: ReportedOutcome } | { from: string; size?: string };
}

export interface Report {
  title: string;
  remarks?: string;
  tableStyle?: Recipe['tableStyle'];
  tables: TableDone[];
  results: { title: string; table: string; remarks?: string; ownSteps: OwnSteps[]; outcome: ReportedOutcome }[];
}

export const automaticTitle = (fileName: string) => `Report on ${fileName}`;

/** A profile's findings are advice on what to do next, which the steps may have taken. */
const withoutFindings = (profile: ReportedOutcome): ReportedOutcome =>
  'error' in profile
    ? profile
    : {
        ...profile,
        summary: profile.summary.slice(0, 1),
        blocks: profile.blocks.filter(({ type }) => type === 'table'),
      };

/** Runs all that a report shows. `keyed` is the recipe as the engine knows it. Only an unreadable file throws. */
export async function gather(
  recipe: Recipe,
  keyed: Source,
  fileNameOf: (table: string) => string,
  ask: Ask,
): Promise<Report> {
  const definitions = tablesOf(keyed);
  const titleOf = (table: string) => titleOfTable(recipe, table, fileNameOf(MAIN));
  const place = { part: 0, parts: definitions.size + recipe.analyses.length };
  const askOfSteps: AskOfSteps = (name, input) => ask(name, input, { ...place });

  async function outcomeOf(source: Source, options: AnalysisOptions): Promise<ReportedOutcome> {
    try {
      const result = await ask('analyse', { source, options }, { ...place });
      const notes = [
        unseenStepsNotes(options.id, source.steps),
        originNote(options, result, recipe) ?? [],
        result.notes,
      ];
      const { summary, blocks } = present(result, options);
      const shown = mapBlocks(identified(blocks, options), (block) => ({
        ...styled(customised(block, editsFor(block.identity!, options.figures, recipe.colours)), recipe.tableStyle),
        identity: undefined,
      }));
      return { summary, blocks: shown, notes: notes.flat() };
    } catch (error) {
      if (isCancelled(error)) throw error;
      return { error: messageOf(error) };
    }
  }

  async function startOf(table: string, unprepared: Source): Promise<TableDone['start']> {
    const { from, data } = definitions.get(table)!;
    if (from !== undefined)
      return { from: titleOf(from), size: (await stepsDone(unprepared, [], askOfSteps)).prepared };
    const read = () => askOfSteps('outline', { source: unprepared });
    await (definitions.size > 1 ? inTable(table, read) : read());
    const profile = await outcomeOf(unprepared, analysisOptions.parse({ id: 'data', kind: 'profile', table }));
    return { fileName: fileNameOf(table), sheet: data!.sheet, profile: withoutFindings(profile) };
  }

  const tables: TableDone[] = [];
  for (const [name, { steps }] of definitions) {
    const unprepared = { ...sourceFor(keyed, name), steps: inheritedSteps(keyed, name) };
    tables.push({
      title: titleOf(name),
      start: await startOf(name, unprepared),
      ...(await stepsDone(unprepared, steps, askOfSteps)),
    });
    place.part++;
  }
  const results: Report['results'] = [];
  for (const options of recipe.analyses) {
    const source = sourceFor(keyed, options.table);
    results.push({
      title: nameOf(options),
      table: titleOf(tableNameOf(options)),
      remarks: options.remarks,
      ownSteps: await ownStepsOf(options, source, askOfSteps),
      outcome: await outcomeOf(source, options),
    });
    place.part++;
  }
  const { title, remarks, tableStyle } = recipe;
  return { title: title?.trim() || automaticTitle(fileNameOf(MAIN)), remarks, tableStyle, tables, results };
}
