import * as z from 'zod';
import { checkLimit, LIMITS } from '../core/limits';
import { columnOption, countOption } from '../core/options';
import { Problem } from '../core/problem';
import { counted, quoted } from '../core/words';
import { takeCodes } from '../numeric/indices';
import { GAP, type Column } from '../table/column';
import { categoryOf, levelCounts } from '../table/levels';
import { columnNamed, rowCountOf } from '../table/table';
import { columnsAdded, namedOrDerived, requireNewNames, withNewColumns } from './shared';
import { defineStep } from './step';

const MOST_PARTS = 100;

const splitOptions = z
  .strictObject({
    kind: z.literal('split'),
    column: columnOption('Column', ['category'], { description: 'It stays, beside its parts.' }),
    separator: z
      .string()
      .default(',')
      .meta({ title: 'Separator', description: 'Plain text, which may be a space. Each part is trimmed.' }),
    parts: countOption(2, MOST_PARTS)
      .default(2)
      .meta({ title: 'Parts', description: 'The last takes all that is left. More names make more parts.' }),
    into: z
      .array(z.string())
      .max(MOST_PARTS)
      .optional()
      .meta({ title: 'Names', placeholder: 'Such as name_1 and name_2', mentions: 'output' }),
  })
  .meta({ title: 'Split a column', description: 'Cut text at a separator into several columns.' });

type Options = z.output<typeof splitOptions>;

const partsOf = ({ column, parts, into = [] }: Options) =>
  Array.from({ length: Math.max(parts, into.length) }, (_, at) => ({
    ...namedOrDerived(into[at], column, `_${at + 1}`),
    role: `part ${at}`,
  }));

export const partNames = (options: Options) => partsOf(options).map(({ stem, ending = '' }) => stem + String(ending));

export const split = defineStep({
  options: splitOptions,
  keywords: 'separate text to columns delimiter',
  describe: ({ column, separator }) =>
    `Split ${column || 'a column'}${separator && ` at ${separator === ' ' ? 'spaces' : quoted(separator)}`}`,
  async apply(table, options, _learned, { work }) {
    const { codes, levels, writtenWith } = columnNamed(table, options.column, 'category');
    const { separator } = options;
    if (separator === '') throw new Problem('There is no separator. Type one, such as a comma or a space.');
    const names = partNames(options);
    requireNewNames(table, names);
    const say = (count: string) => `The parts would have ${count} cells`;
    checkLimit(names.length * rowCountOf(table), LIMITS.madeCells, say, 'Ask for fewer parts');

    // Each level is cut once. What is left of it is trimmed first, so that a run of spaces is one separator.
    const rests = levels.slice();
    const isSpace = separator === ' ';
    const columns: Column[] = [];
    for (const name of names) {
      await work.pause();
      const isLast = columns.length === names.length - 1;
      const part = categoryOf(name, levels.length + 1, (code) => {
        const rest = isSpace ? rests[code]?.trim() : rests[code];
        if (!rest) return null;
        const cut = isLast ? -1 : rest.indexOf(separator);
        rests[code] = cut < 0 ? '' : rest.slice(cut + separator.length);
        return (cut < 0 ? rest : rest.slice(0, cut)).trim() || null;
      });
      const places = codes.map((code) => (code === GAP ? levels.length : code));
      columns.push({ ...part, codes: takeCodes(part.codes, places), ...(writtenWith && { writtenWith }) });
    }
    return withNewColumns(table, columns);
  },
  rows: 'keeps',
  effect(before, after, options) {
    const last = columnNamed(after, partNames(options).at(-1)!, 'category');
    const longer = levelCounts(last).reduce(
      (sum, count, code) => (last.levels[code].includes(options.separator) ? sum + count : sum),
      0,
    );
    const added = columnsAdded(before, after);
    const { levels } = columnNamed(before, options.column, 'category');
    if (!levels.some((level) => level.includes(options.separator))) return `${added}, but no row holds the separator`;
    return longer ? `${added}. In ${counted(longer, 'row')} the last still holds the separator` : added;
  },
  names: (options) => ({ adds: partsOf(options) }),
  target: { sources: (options, target) => (partNames(options).includes(target) ? [options.column] : []) },
});
