import type { AttachedParts } from '../../analyses/predictor';
import { isUnsupported } from '../../core/kinds';
import { Problem } from '../../core/problem';
import { quoted } from '../../core/words';
import type { Work } from '../../core/work';
import { sequence } from '../../numeric/indices';
import type { Attached } from '../../steps/plan';
import type { Bins } from '../../steps/bin';
import type { Content } from '../../steps/cells';
import { chosenColumns } from '../../steps/chosen-columns';
import { dummyName } from '../../steps/dummies';
import type { Encoding } from '../../steps/encode';
import { traceBack } from '../../steps/lineage';
import { toGaps } from '../../steps/missing';
import { applyStep, inputsOf } from '../../steps/run';
import { stepFor, type StepOptions } from '../../steps/registry';
import type { Equation } from '../../steps/regression-fill';
import { fittedStateAt, type FittedSteps } from '../../steps/replay';
import { partNames } from '../../steps/split';
import { arrayOf, type CategoryColumn } from '../../table/column';
import { parse } from '../../table/expression/syntax';
import { convertColumn } from '../../table/read/convert';
import { columnNamed, findColumn, type Table } from '../../table/table';
import { attachedWriter } from './clusters';
import { categoryText, ifUsed, sourceRows, type Rows } from './columns';
import { inheritedErrors, ownErrors, REFUSED } from './domain';
import { expressionSql } from './expression';
import { lookedUp } from './lookup';
import { among, binOf, cases, datePartOf, daysOf, floor, indicator, SCALE_SQL, when } from './numbers';
import type { Query } from './query';
import { overNumber, timesNumber } from './range';
import { splitSql } from './text';

/** A column that a step writes, and how. */
type Written = [name: string, write: () => string];

function equationSql({ q, names }: Rows, { mean, effects }: Equation): string {
  const terms = effects.map((effect) => {
    const x = names.get(effect.name)!;
    if (!('levels' in effect))
      return `COALESCE(${timesNumber(q, `(${x} - ${q.number(effect.centre)})`, effect.slope)}, 0)`;
    return cases(
      effect.levels.map((level, code) => [`${x} = ${q.text(level)}`, q.number(effect.shifts[code])]),
      '0',
    );
  });
  return q.sum([q.number(mean ?? NaN), ...terms]);
}

function fillSql(rows: Rows, name: string, fill: Content | Equation): string {
  const { q, table } = rows;
  if (fill === null) return 'NULL';
  if (typeof fill !== 'object') return typeof fill === 'string' ? q.text(fill) : q.number(fill);
  const value = equationSql(rows, fill);
  return columnNamed(table, name).type === 'date' ? floor(q, `${value} + ${q.number(0.5)}`) : value;
}

/** The codes of a labelled column, from its labels or from the codes themselves. */
function codesSql(q: Query, x: string, column: CategoryColumn): string {
  const labelled = column.codeOf ?? [];
  const levels = [...new Set([...Array.from(labelled).flat().map(String), ...column.levels])];
  const values = arrayOf(convertColumn({ ...column, levels, codes: sequence(levels.length) }, 'number'));
  return cases(
    levels.flatMap((level, at) =>
      Number.isNaN(values[at]) ? [] : [[`${x} = ${q.text(level)}`, q.number(values[at])]],
    ),
  );
}

/** A table of the levels' means. A gap and an unknown level have their own. */
function encodedSql(q: Query, x: string, { levels, outputs }: Encoding): Written[] {
  const lookUp = q.lookup(undefined, levels.length, [{ sql: x, literalAt: (code) => q.text(levels[code]) }]);
  return outputs.map(({ name: own, means }) => {
    const [ofGap, overall] = Array.from(means.subarray(-2), (mean) => q.number(mean));
    const found = () => (levels.length ? lookUp((code) => q.number(means[code])) : 'NULL');
    return [own, () => when(`${x} IS NULL`, ofGap, `COALESCE(${found()}, ${overall})`)];
  });
}

function writtenBy(rows: Rows, step: StepOptions, state: unknown, after: Table, inputs: readonly Table[]): Written[] {
  const { q, table, names } = rows;
  const of = (name: string) => names.get(name)!;
  const textOf = (name: string) => categoryText(q, of(name), columnNamed(table, name));
  const each = (columns: string[], write: (name: string, i: number) => string) =>
    [...new Set(columns)].map((name, i): Written => [name, () => write(name, i)]);
  /** The columns that the step adds, in their order. */
  const added = (write: (i: number) => string) =>
    each(
      after.columns.map(({ name }) => name).filter((name) => !names.has(name)),
      (_, i) => write(i),
    );

  /** The step cannot be written in SQL, which matters only to a query that uses a column it changed. */
  const unsupported = (reason: string) =>
    each(
      after.columns.filter((column) => column !== findColumn(table, column.name)).map(({ name }) => name),
      () => {
        throw new Problem(reason);
      },
    );

  switch (step.kind) {
    // Every row gets a prediction, and a corrected cell belongs to the training file.
    case 'filter':
    case 'keep-rows':
    case 'deduplicate':
    case 'sample':
    case 'sort':
    case 'outliers':
    case 'edit':
    case 'order':
    case 'drop':
      return [];
    case 'rename':
      return added(() => of(step.column));
    case 'convert':
      return each(chosenColumns(step), (name) => {
        const column = columnNamed(table, name);
        const { type } = column;
        if (type === step.to) return of(name);
        if (step.to === 'category') return textOf(name);
        if (type === 'date') return daysOf(q, of(name));
        if (step.to === 'number' && column.type === 'category' && column.codeOf) return codesSql(q, of(name), column);
        throw new Problem(`Set the type of ${quoted(name)} where the file is read, and remove the step.`);
      });
    case 'impute':
      return each(step.columns, (name, i) => `COALESCE(${of(name)}, ${fillSql(rows, name, (state as Content[])[i])})`);
    case 'flag-missing': {
      const flagged = [...new Set(step.columns)];
      return added((i) => indicator(q, `${of(flagged[i])} IS NULL`));
    }
    case 'missing':
    case 'recode':
      return each(chosenColumns(step), (name) => {
        const pairs = Object.entries(step.kind === 'recode' ? step.map : toGaps(step.codes, columnNamed(table, name)));
        if (columnNamed(after, name).type === 'number') {
          const blanked = pairs.map(([from]) => (from.trim() ? Number(from) : NaN)).filter(Number.isFinite);
          return when(
            among(
              of(name),
              blanked.map((value) => q.number(value)),
            ),
            'NULL',
            of(name),
          );
        }
        const x = textOf(name);
        return cases(
          pairs.map(([from, to]) => [`${x} = ${q.text(from)}`, q.text(to || null)]),
          x,
        );
      });
    case 'lump':
      return each([step.column], (name) => {
        const x = textOf(name);
        return when(`${x} IS NULL OR ${among(x, (state as string[]).map(q.text))}`, x, q.text(step.other));
      });
    case 'derive':
      return step.expression.trim() ? [[step.column, () => expressionSql(rows, parse(step.expression))]] : [];
    case 'transform':
      return each(step.columns, (name) => SCALE_SQL[step.with](q, of(name)));
    case 'scale':
      return each(step.columns, (name, i) => {
        const { origin, unit } = (state as { origin: number; unit: number }[])[i];
        return overNumber(q, `(${of(name)} - ${q.number(origin)})`, unit);
      });
    case 'bin': {
      const { edges, levels, startsAtEdge } = state as Bins;
      return [
        [step.into || step.column, () => binOf(q, of(step.column), edges, (bin) => q.text(levels[bin]), startsAtEdge)],
      ];
    }
    case 'dummies':
      return [...new Set(step.columns)].flatMap((name, i) => {
        const x = textOf(name);
        return (state as string[][])[i].map((level): Written => [
          dummyName(name, level),
          () => indicator(q, `${x} = ${q.text(level)}`),
        ]);
      });
    case 'encode':
      return state ? encodedSql(q, textOf(step.columns[0]), state as Encoding) : each(step.columns, textOf);
    case 'words':
      return unsupported(
        'Databases cut text into words in other ways. Leave the text out of the model, or use Predict.',
      );
    case 'date-parts': {
      const parts = [...new Set(step.parts)];
      return added((i) => datePartOf(q, of(step.column), parts[i]));
    }
    case 'split': {
      const count = partNames(step).length;
      let parts: string[] | undefined;
      return added((i) => (parts ??= splitSql(q, of(step.column), step.separator, count))[i]);
    }
    case 'join':
      return lookedUp(rows, inputs[0], step);
    case 'window':
    case 'pivot':
    case 'unpivot':
    case 'aggregate':
    case 'append':
    case 'attach':
    case 'result':
      return unsupported('Remove the step, or leave its columns out of the model.');
  }
}

/** The `domainErrors` of a column that a step made. */
function errorsBehind(rows: Rows, step: StepOptions, state: unknown, name: string, made: string): string[] {
  const inherited = inheritedErrors(
    rows,
    step.kind === 'attach' ? (state as Attached).needed : traceBack([step], name, true),
  );
  if (step.kind === 'transform') return [...inherited, rows.q.define(`${rows.names.get(name)!} ${REFUSED[step.with]}`)];
  if (step.kind !== 'derive' || rows.q.isRefused(made)) return inherited;
  return [...inherited, ...ownErrors(rows, parse(step.expression), made)];
}

/** The column that an `attach` step adds, if its analysis can be written. */
async function attachedBy(q: Query, attached: Attached, work: Work): Promise<Written[] | undefined> {
  const parts = attached.parts as AttachedParts;
  const write = attachedWriter(parts);
  if (isUnsupported(write)) return undefined;
  const seen = await rowsAfter(q, parts.fittedSteps, work);
  return [[parts.columns[0].name, () => write(seen)]];
}

/** The table's columns after the steps. The steps run on the training rows too, for each column's type and levels. */
export async function rowsAfter(q: Query, fittedSteps: FittedSteps, work: Work): Promise<Rows> {
  const rows = sourceRows(q, fittedSteps.base);
  for (const [index, options] of fittedSteps.steps.entries()) {
    await work.pause();
    const [step, state] = [stepFor(options), fittedStateAt(fittedSteps, index)];
    const after = await applyStep(rows.table, options, state, () => false, work);
    const explain = (message: string) => `The step ${quoted(step.describe(options))} has no equal in SQL. ${message}`;
    const attached = options.kind === 'attach' && (await attachedBy(q, state as Attached, work));
    const written = attached || writtenBy(rows, options, state, after, await inputsOf(options, work));
    const made = written.map(([name, write]) => [name, ifUsed(q, () => q.define(write()), explain)] as const);
    const errors = made.map(([name, sql]) => [name, errorsBehind(rows, options, state, name, sql)] as const);
    rows.domainErrors = new Map([...rows.domainErrors, ...errors]);
    const all = new Map([...rows.names, ...made]);
    rows.names = new Map(after.columns.map(({ name }) => [name, all.get(name)!]));
    rows.table = after;
  }
  return rows;
}
