import { isProblem, messageOf, Problem } from '../../core/problem';
import { freeName, quoted } from '../../core/words';
import { FORMAT, recipeSchema } from '../../recipe/recipe';
import { freeTableName, withNewTable } from '../../recipe/table-edits';
import { MAIN, tablesOf, withTable } from '../../recipe/tables';
import type { StepOptions } from '../../steps/registry';
import { withoutExtension } from '../common/download';
import { ask, type Asking, type OpenFile } from '../engine/client';
import { newId } from '../keep/shelf';
import { DATA, gridOf, stepOf, type Place } from '../state/place';
import { currentProject, type Project } from '../state/project';
import { say } from '../state/status';
import { changeFiles, openProject, takeIn } from './open';

// Files and their sheets become tables: of a new project, beside those of the open one, or below one of them.

/** A workbook with more sheets opens at one, and the rest are added as they are wanted. */
const MOST_SHEETS = 20;

interface Found {
  file: OpenFile;
  sheet?: string;
}

const orProblem = (error: unknown) => (isProblem(error) ? error : Promise.reject(error));

/** A file's tables, the likeliest first. A sheet of notes, with only one column, is none. */
async function tablesIn(file: OpenFile, asking: Asking): Promise<Found[]> {
  const { otherSheets, settings } = await ask('reading', { data: { file: file.key } }, asking);
  const others: Found[] = [];
  for (const sheet of otherSheets.length < MOST_SHEETS ? otherSheets : []) {
    const read = await ask('reading', { data: { file: file.key, sheet } }, asking).catch(orProblem);
    if (!isProblem(read) && read.names.length > 1) others.push({ file, sheet });
  }
  return others.length ? [{ file, sheet: settings.sheet }, ...others] : [{ file }];
}

/** Among several files, one that cannot be read is left out, and the user is told. Alone, it is met again when it opens. */
async function tablesAmong(files: readonly File[], asking: Asking): Promise<{ found: Found[]; tell: () => void }> {
  const [found, faults]: [Found[], string[]] = [[], []];
  for (const given of files) {
    let file: OpenFile | undefined;
    try {
      file = await takeIn(given);
      found.push(...(await tablesIn(file, asking)));
    } catch (error) {
      if (!isProblem(error)) throw error;
      if (file && files.length === 1) found.push({ file });
      else
        faults.push(
          messageOf(error).includes(given.name) ? messageOf(error) : `${quoted(given.name)}: ${messageOf(error)}`,
        );
    }
  }
  if (found.length === 0) throw new Problem(faults[0]);
  return {
    found,
    tell: () => faults.length > 0 && say({ text: `Not every file became a table. ${faults.join(' ')}` }),
  };
}

/** The project with a file, under the name that the recipe is to call it. */
export function withFile(project: Project, file: OpenFile): { project: Project; name: string } {
  const known = [...project.files].find(([, other]) => other === file);
  if (known) return { project, name: known[0] };
  const stem = withoutExtension(file.name);
  const name = freeName(
    file.name,
    (each) => project.files.has(each),
    (copy) => `${stem} (${copy})${file.name.slice(stem.length)}`,
  );
  return { project: { ...project, files: new Map(project.files).set(name, file) }, name };
}

/** The project with more tables, and their names. */
function withTables(given: Project, found: readonly Found[]) {
  let project = given;
  const names = found.map(({ file, sheet }) => {
    const added = withFile(project, file);
    const isInArchive = sheet !== undefined && /\.zip$/i.test(file.name);
    const wanted = isInArchive ? withoutExtension(sheet.split('/').at(-1)!) : (sheet ?? withoutExtension(file.name));
    const name = freeTableName(project.recipe, wanted.trim() || 'table');
    const data = { file: added.name, ...(sheet !== undefined && { sheet }) };
    project = { ...added.project, recipe: withNewTable(project.recipe, name, { data, steps: [] }) };
    return name;
  });
  return { project, names };
}

/** The largest file gives the main table, since the others are usually looked up from it. */
export async function startProject(files: readonly File[]): Promise<void> {
  const largest = files.reduce((best, file) => (file.size > best.size ? file : best));
  let tell = () => {};
  async function make(asking: Asking) {
    const among = await tablesAmong([largest, ...files.filter((file) => file !== largest)], asking);
    ({ tell } = among);
    const [{ file, sheet }, ...others] = among.found;
    const data = { file: file.name, ...(sheet !== undefined && { sheet }) };
    const recipe = recipeSchema.parse({ format: FORMAT, data, analyses: [{ id: 'quality', kind: 'profile' }] });
    return withTables({ id: newId(), recipe, files: new Map([[file.name, file]]) }, others).project;
  }
  if (await openProject(make, { place: () => DATA })) tell();
}

/** Adds the tables that `find` gives. `use` may do more with them, and says where to go. */
async function add(
  find: (asking: Asking) => Promise<{ found: Found[]; tell?: () => void }>,
  use = (project: Project, names: string[]): [Project, Place] => [project, gridOf(names[0])],
): Promise<void> {
  let tell = () => {};
  let place = DATA;
  const isAdded = await changeFiles(
    async (asking) => {
      const among = await find(asking);
      tell = among.tell ?? tell;
      return (given) => {
        const { project, names } = withTables(given, among.found);
        const [used, shown] = use(project, names);
        place = shown;
        return used;
      };
    },
    () => place,
  );
  if (isAdded) tell();
}

export const addTables = (files: readonly File[]) => add((asking) => tablesAmong(files, asking));

export const addSheet = (file: string, sheet: string) =>
  add(async () => ({ found: [{ file: currentProject().files.get(file)!, sheet }] }));

/** New files are as raw as the table's own, so their rows join it before its steps. Only what picks the old rows comes first. */
function withAppended(steps: readonly StepOptions[], tables: string[]): { steps: StepOptions[]; index: number } {
  const after = steps.findIndex(({ kind }) => kind !== 'edit' && kind !== 'keep-rows');
  const index = after < 0 ? steps.length : after;
  const next = steps.at(index);
  return next?.kind === 'append' && !next.off
    ? { index, steps: steps.with(index, { ...next, tables: [...next.tables, ...tables] }) }
    : { index, steps: steps.toSpliced(index, 0, { kind: 'append', tables }) };
}

/** Next month's workbook has the same sheets, of which only the namesake of `sheet` belongs below it. */
async function tablesToAppend(files: readonly File[], sheet: string | undefined, asking: Asking) {
  const { found, tell } = await tablesAmong(files, asking);
  const withNamesake = new Set(found.filter((each) => each.sheet === sheet).map(({ file }) => file));
  return { found: found.filter((each) => each.sheet === sheet || !withNamesake.has(each.file)), tell };
}

export const appendFiles = (files: readonly File[], table = MAIN) =>
  add(
    (asking) => tablesToAppend(files, tablesOf(currentProject().recipe).get(table)?.data?.sheet, asking),
    (project, names) => {
      const { steps, index } = withAppended(tablesOf(project.recipe).get(table)?.steps ?? [], names);
      return [{ ...project, recipe: withTable(project.recipe, table, { steps }) }, stepOf({ table, index })];
    },
  );
