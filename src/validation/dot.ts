import { quoted, quotedList } from '../core/words';
import { isEmpty } from '../table/column';
import { namesIn } from '../table/expression/syntax';
import { hasDot, type Formula } from '../table/formula/formula';
import { defaultInputs, roleNotes } from '../table/role';
import { dataColumns, findColumn, type Table } from '../table/table';

/**
 * The columns that `.` skips besides the label, and notes on those that the formula does not mention. `splitting`
 * decide the split, and `leaking` could leak the target.
 */
export function leftOutOfDot(formula: Formula, table: Table, splitting: string[], leaking: string[]) {
  const others = dataColumns(table).filter(({ name }) => name !== formula.target);
  const empty = others.filter(isEmpty).map(({ name }) => name);
  const barred = new Set([...splitting, ...leaking, ...empty]);
  const offered = others.filter(({ name }) => !barred.has(name));
  const taken = new Set(defaultInputs(offered));
  const withRoles = offered.filter((column) => !taken.has(column));

  const mentioned = new Set([formula.target, ...namesIn(formula.inputs).filter((name) => name !== '.')]);
  const isNews = (name: string) => hasDot(formula) && !mentioned.has(name) && findColumn(table, name) !== undefined;
  function note(names: string[], say: (list: string, verb: string) => string) {
    const news = names.filter(isNews);
    return news.length ? [say(quotedList(news), news.length > 1 ? 'are' : 'is')] : [];
  }
  const notes = [
    ...note(empty, (list) => `Left out for having no values: ${list}.`),
    ...note(
      leaking,
      (list, is) => `${list} could give ${quoted(formula.target)} away, and ${is} not among the inputs.`,
    ),
    ...note(splitting, (name) => `${name} splits the rows, and is not among the inputs.`),
    ...note(
      table.label === undefined ? [] : [table.label],
      (name) => `${name} labels the rows, and is not among the inputs.`,
    ),
    ...roleNotes(withRoles.filter(({ name }) => isNews(name))),
  ];
  return { leftOut: [...barred, ...withRoles.map(({ name }) => name)], notes };
}
