import { analysisFor, nameOf, type AnalysisOptions } from '../../analyses/registry';
import { isUnsupported, unsupported, type OfKind } from '../../core/kinds';
import type { Work } from '../../core/work';
import type { Recipe } from '../../recipe/recipe';
import type { StepOptions } from '../../steps/registry';
import type { DataFile } from '../../table/read';
import type { Table } from '../../table/table';
import { namesShown } from './cluster-names';
import { GEOMETRY_CODE } from './clusters';
import { bareCode, comment, heading, linesOf, notice, texts, type Code } from './code';
import { EXPLORE_CODE } from './explore';
import { helpersFor } from './helpers';
import { compareCode, modelCode } from './models';
import { prepareFunction } from './prepare';
import { Project, type Tables } from './project';
import { readCode } from './read';
import { translate, type Translations } from './translate';

type Modelling = OfKind<AnalysisOptions, 'model' | 'compare'>;

async function dataCode(project: Project, steps: readonly StepOptions[]): Promise<Code> {
  if (steps.length === 0) return 'data <- raw';
  const plain = steps.map((options) => ({ options }));
  return `data <- ${await prepareFunction(project, plain)}()`;
}

/** Models run the steps again in each fold, so they are written from the steps, and the others from the prepared table. */
const TABLE_ANALYSIS_CODE: Translations<Exclude<AnalysisOptions, Modelling>, Table> = {
  ...EXPLORE_CODE,
  ...GEOMETRY_CODE,
  watch: unsupported('This script has no equal of watching an algorithm: R shows no steps.'),
};

async function analysisCode(project: Project, given: AnalysisOptions): Promise<Code> {
  const { options, steps } = project.request(given);
  const definition = analysisFor(options);
  const table = await project.prepared(steps);
  if (options.kind === 'model' || options.kind === 'compare') {
    const models: Translations<Modelling, undefined, Promise<Code>> = {
      model: (model) => modelCode(project, model, steps),
      compare: (compare) => compareCode(project, compare, steps),
    };
    const modelled = translate(models, definition, options, undefined);
    return isUnsupported(modelled) ? notice(modelled.reason) : [await modelled.output, modelled.missed()];
  }
  const translated = translate(TABLE_ANALYSIS_CODE, definition, options, table);
  if (isUnsupported(translated)) return notice(translated.reason);
  return [await dataCode(project, steps), translated.output, await namesShown(project, options), translated.missed()];
}

export interface RScript {
  script: Blob;
  holdsData: boolean;
  /** The data, where the script neither holds it nor reads the user's own file. */
  beside?: DataFile;
}

/**
 * An R script that repeats the recipe. It needs the data, for the columns' types and Assay's splits of the rows.
 * Data that must be handed over goes in the script, up to `mostBytes`.
 */
export async function rScript(workspace: Tables, given: Recipe, work: Work, mostBytes = Infinity): Promise<RScript> {
  const { source: recipe, notes } = await workspace.runnable(given, work);
  const file = workspace.fileFor(recipe.data);
  const reading = await workspace.read(recipe.data, work);
  const { code, fileName, copy, beside } = await readCode(file, reading, { options: recipe.data, mostBytes }, work);
  const project = new Project(workspace, recipe, work);
  const parts: Code[] = [heading('Data'), code];
  parts.push(
    heading('Steps'),
    notes.map(notice),
    await project.section(() => dataCode(project, workspace.planOf(recipe))),
  );
  for (const options of recipe.analyses) {
    const title = `${nameOf(options)} (${options.id})`;
    parts.push(
      heading(title),
      options.remarks && comment(options.remarks),
      await project.section(() => analysisCode(project, options)),
    );
  }
  const body = linesOf(parts).join('\n');
  const helpers = helpersFor(body).join('\n\n');
  const packages = [...new Set(bareCode(`${helpers}\n${body}`).match(/\b\w+(?=::)/g))].sort();
  const whereFrom = fileName ? `Run it from the folder that holds ${fileName}.` : 'It holds a copy of the data.';
  const opening = [
    comment(`Assay's project, in R 4.2 or later. ${whereFrom}`),
    comment('The work begins under "Data", after the functions that it uses.'),
    packages.length > 0 && comment(`To get its packages: install.packages(${texts(packages)})`),
    heading('Functions'),
    helpers,
  ];
  const script = new Blob([`${linesOf(opening).join('\n')}\n`, copy ?? '', `${body}\n`], { type: 'text/plain' });
  return { script, holdsData: copy !== undefined, beside };
}
