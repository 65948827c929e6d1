import { analysisFor, nameOf, type AnalysisOptions } from '../../analyses/registry';
import { isUnsupported, unsupported, type OfKind } from '../../core/kinds';
import { listed, quoted } from '../../core/words';
import type { Work } from '../../core/work';
import type { Recipe } from '../../recipe/recipe';
import { dataOf, MAIN, tablesOf } from '../../recipe/tables';
import type { StepOptions } from '../../steps/registry';
import type { DataFile } from '../../table/read';
import type { Table } from '../../table/table';
import { anomaliesCode } from './anomalies';
import { associationsCode, withThresholds } from './baskets';
import type { CellSource } from './carried';
import { namesShown } from './cluster-names';
import { GEOMETRY_CODE } from './clusters';
import { bareCode, comment, heading, linesOf, notice, texts, type Code } from './code';
import { embeddingCode } from './embedding';
import { EXPLORE_CODE } from './explore';
import { forecastCode, seasonsCode } from './forecast';
import { helpersFor } from './helpers';
import { compareCode, modelCode, rankInputsCode } from './models';
import { preparedCode, tableVariable } from './prepare';
import { asProblem, cannotRun, Project, type Tables } from './project';
import { readCode } from './read';
import { isSorted } from './reshape';
import { translate, type Translations } from './translate';
import { wordsCode } from './words';

type Modelling = OfKind<AnalysisOptions, 'model' | 'compare' | 'rank-inputs'>;
type Forecasting = OfKind<AnalysisOptions, 'forecast' | 'seasons'>;

const hasSeveralTables = ({ recipe }: Project) => tablesOf(recipe).size > 1;

async function dataCode(project: Project, steps: readonly StepOptions[]): Promise<Code> {
  const isShared = hasSeveralTables(project) && JSON.stringify(steps) === JSON.stringify(project.plan());
  return `data <- ${await (isShared ? tableVariable : preparedCode)(project, steps)}`;
}

/** Models run the steps again in each fold, so they are written from the steps, and the others from the prepared table. */
const TABLE_ANALYSIS_CODE: Translations<Exclude<AnalysisOptions, Modelling | Forecasting>, Table> = {
  ...EXPLORE_CODE,
  ...GEOMETRY_CODE,
  tsne: embeddingCode,
  umap: embeddingCode,
  anomalies: anomaliesCode,
  associations: associationsCode,
  words: wordsCode,
  watch: unsupported('This script has no equal of watching an algorithm: R shows no steps.'),
};

async function analysisCode(project: Project, given: AnalysisOptions): Promise<Code> {
  const { options, steps } = project.request(given);
  const definition = analysisFor(options);
  const table = await project.prepared(steps);
  if (options.kind === 'model' || options.kind === 'compare' || options.kind === 'rank-inputs') {
    const models: Translations<Modelling, undefined, Promise<Code>> = {
      model: (model) => modelCode(project, model, steps),
      compare: (compare) => compareCode(project, compare, steps),
      'rank-inputs': (ranks) => rankInputsCode(project, ranks, steps),
    };
    const modelled = translate(models, definition, options, undefined);
    return isUnsupported(modelled) ? notice(modelled.reason) : [await modelled.output, modelled.missed()];
  }
  if (options.kind === 'forecast' || options.kind === 'seasons') {
    const context = await project.contextAfter(steps);
    const code = await (options.kind === 'forecast' ? forecastCode(options, context) : seasonsCode(options, context));
    return [await dataCode(project, steps), code];
  }
  const settled =
    options.kind === 'associations' ? await withThresholds(options, await project.contextAfter(steps)) : options;
  const translated = translate(TABLE_ANALYSIS_CODE, definition, settled, table);
  if (isUnsupported(translated)) return notice(translated.reason);
  const unsorted = options.kind !== 'rows' && isSorted(steps) && 'data <- by_row_number(data)';
  return [
    await dataCode(project, steps),
    unsorted,
    translated.output,
    await namesShown(project, options),
    translated.missed(),
  ];
}

export interface RScript {
  script: Blob;
  holdsData: boolean;
  /** The data that the script neither holds nor reads from the user's own files. */
  beside: DataFile[];
}

/** Reads each of the recipe's files. The copies that the script holds take `mostBytes` at most, together. */
async function filesCode(workspace: Tables, project: Project, mostBytes: number) {
  const fileNames = new Map<string, DataFile>();
  const read = new Map<string, CellSource>();
  for (const [name, options] of dataOf(project.recipe)) {
    const { raw, work } = project.forTable(name);
    if (read.has(raw)) continue;
    try {
      const [file, reading] = [workspace.fileFor(options), await workspace.read(options, work)];
      const cells = await readCode(file, reading, { options, raw, mostBytes, fileNames }, work);
      mostBytes -= cells.copiedBytes ?? 0;
      if (cells.fileName) fileNames.set(cells.fileName, cells.beside ?? file);
      const title = hasSeveralTables(project) && comment(`The table ${quoted(name)}, as it is read.`);
      read.set(raw, { ...cells, code: [read.size > 0 && '', title, cells.code] });
    } catch (error) {
      if (name === MAIN) throw error;
      read.set(raw, { code: ['', cannotRun(asProblem(error))] });
    }
  }
  return { cells: [...read.values()], fileNames: [...fileNames.keys()] };
}

/**
 * An R script that repeats the recipe. It needs the data, for the columns' types and Assay's splits of the rows.
 * Data that must be handed over goes in the script, up to `mostBytes`.
 */
export async function rScript(workspace: Tables, given: Recipe, work: Work, mostBytes = Infinity): Promise<RScript> {
  const { source: recipe, notes } = await workspace.runnable(given, work);
  const project = new Project(workspace, recipe, work);
  const { cells, fileNames } = await filesCode(workspace, project, mostBytes);
  const parts: Code[] = [heading('Data'), cells.map(({ code }) => code), heading('Steps'), notes.map(notice)];
  for (const other of [...tablesOf(recipe).keys()].slice(1).map(project.forTable))
    parts.push(await other.section(() => tableVariable(other, other.plan()).then(() => false)));
  parts.push(await project.section(() => dataCode(project, project.plan())));
  for (const options of recipe.analyses) {
    const title = `${nameOf(options)} (${options.id})`;
    parts.push(
      heading(title),
      options.remarks && comment(options.remarks),
      await project.section(() => analysisCode(project.forTable(options.table), options)),
    );
  }
  const body = linesOf(parts).join('\n');
  const helpers = helpersFor(body).join('\n\n');
  const packages = [...new Set(bareCode(`${helpers}\n${body}`).match(/\b\w+(?=::)/g))].sort();
  const copies = cells.flatMap(({ copy }) => copy ?? []);
  const whereFrom = [
    ...(fileNames.length ? [`Run it from the folder that holds ${listed(fileNames, Infinity)}.`] : []),
    ...(copies.length ? [`It holds a copy of ${fileNames.length ? 'the other' : 'the'} data.`] : []),
  ].join(' ');
  const opening = [
    comment(`Assay's project, in R 4.2 or later. ${whereFrom}`),
    comment('The work begins under "Data", after the functions that it uses.'),
    packages.length > 0 && comment(`To get its packages: install.packages(${texts(packages)})`),
    heading('Functions'),
    helpers,
  ];
  const script = new Blob([`${linesOf(opening).join('\n')}\n`, ...copies, `${body}\n`], { type: 'text/plain' });
  return { script, holdsData: copies.length > 0, beside: cells.flatMap(({ beside }) => beside ?? []) };
}
