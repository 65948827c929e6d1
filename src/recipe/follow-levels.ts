import { targetNameIn } from '../analyses/model/options';
import { analysisOptions, type AnalysisOptions } from '../analyses/registry';
import { chosenColumns } from '../steps/chosen-columns';
import type { StepOptions } from '../steps/registry';
import { comparedValues } from '../table/expression/compared-values';
import { textCode } from '../table/expression/syntax';
import { seenCount } from './attachments';
import {
  scopesAlong,
  scopesOf,
  surroundingsOf,
  type ColumnId,
  type ColumnScope,
  type FileColumns,
} from './column-scope';
import { withRenamedLevels } from './follow-figures';
import { mapMentions, type Visitor } from './mentions';
import type { Recipe, Source } from './recipe';
import { inheritedSteps, mapTables, sourceFor, tablesOf } from './tables';

/** Levels that get other names, in the column that some steps make. */
export interface Relabelling {
  isMaker: (step: StepOptions, role?: string) => boolean;
  names: ReadonlyMap<string, string>;
}

/** A level of a column, as it is now called. */
type Translate = (column: string, level: string) => string;

/** The step that made a column, and as what. A join or an append passes a column on as it is. */
export function makingOf(id?: ColumnId): { maker: StepOptions; role?: string } | undefined {
  if (typeof id !== 'object') return undefined;
  if (id.source === undefined) return id;
  return ['join', 'append'].includes(id.maker.kind) ? makingOf(id.source) : undefined;
}

function translator(scope: ColumnScope, { isMaker, names }: Relabelling): Translate {
  return (column, level) => {
    const making = makingOf(scope.find(column)?.id);
    return (making && isMaker(making.maker, making.role) && names.get(level)) || level;
  };
}

function inCode(code: string, translate: Translate): string {
  const lastFirst = comparedValues(code).sort((a, b) => b.value.start - a.value.start);
  return lastFirst.reduce((text, { column, value: { value, start, end } }) => {
    const level = translate(column, String(value));
    return level === String(value) ? text : text.slice(0, start) + textCode(level) + text.slice(end);
  }, code);
}

function inStep(step: StepOptions, translate: Translate): StepOptions {
  const ofAny = (columns: string[]) => (level: string) =>
    columns.map((column) => translate(column, level)).find((each) => each !== level) ?? level;
  function changed(): StepOptions {
    if (step.kind === 'filter') return { ...step, where: inCode(step.where, translate) };
    if (step.kind === 'derive') return { ...step, expression: inCode(step.expression, translate) };
    if (step.kind === 'order') return { ...step, levels: step.levels.map(ofAny(chosenColumns(step))) };
    if (step.kind === 'missing') return { ...step, codes: step.codes.map(ofAny(chosenColumns(step))) };
    if (step.kind === 'edit') {
      const was = typeof step.was === 'string' ? translate(step.column, step.was) : step.was;
      return { ...step, value: translate(step.column, step.value), was };
    }
    if (step.kind !== 'recode') return step;
    const level = ofAny(chosenColumns(step));
    return {
      ...step,
      map: Object.fromEntries(Object.entries(step.map).map(([from, to]) => [level(from), to && level(to)])),
    };
  }
  const next = changed();
  return JSON.stringify(next) === JSON.stringify(step) ? step : next;
}

function inSteps(steps: StepOptions[], scopes: readonly ColumnScope[], relabelling: Relabelling): StepOptions[] {
  const followed = steps.map((step, at) => inStep(step, translator(scopes[at], relabelling)));
  return followed.every((step, at) => step === steps[at]) ? steps : followed;
}

/** The recipe with its conditions, recodings and positive classes naming the same levels under their new names. */
export function followLevels<Given extends Source & Pick<Recipe, 'colours'>>(
  recipe: Given,
  relabelling: Relabelling,
  fileColumns: FileColumns,
): Given {
  const around = surroundingsOf(recipe, fileColumns);
  function inAnalysis(options: AnalysisOptions): AnalysisOptions {
    const count = seenCount(options.id, sourceFor(recipe, options.table).steps);
    const visitorIn = (scope: ColumnScope): Visitor => ({
      column: (name) => name,
      steps(steps) {
        const scopes = scopesAlong(steps, scope, around);
        return { steps: inSteps(steps, scopes, relabelling), after: visitorIn(scopes.at(-1)!) };
      },
    });
    const seen = scopesOf(recipe, options.table, fileColumns)[count];
    const followed = mapMentions(analysisOptions, options, visitorIn(seen));
    if (!('formula' in followed && 'positive' in followed) || followed.positive === undefined) return followed;
    const translate = translator(scopesAlong(options.steps ?? [], seen, around).at(-1)!, relabelling);
    const positive = translate(targetNameIn(followed.formula) ?? '', followed.positive);
    return positive === followed.positive ? followed : { ...followed, positive };
  }
  const followed = mapTables(recipe, (table, name) => {
    const scopes = scopesOf(recipe, name, fileColumns).slice(inheritedSteps(recipe, name).length);
    return { ...table, steps: inSteps(table.steps, scopes, relabelling) };
  });
  const ends = [...tablesOf(recipe).keys()].map((name) =>
    translator(scopesOf(recipe, name, fileColumns).at(-1)!, relabelling),
  );
  const colours =
    recipe.colours &&
    withRenamedLevels(recipe.colours, ({ column, level }) => {
      const names =
        column === undefined ? [relabelling.names.get(level)] : ends.map((translate) => translate(column, level));
      return names.find((name) => name !== level) ?? level;
    });
  return { ...followed, analyses: recipe.analyses.map(inAnalysis), ...(colours && { colours }) };
}
