import * as z from 'zod';
import { choiceOption, columnOption, keyedByText } from '../../core/options';
import { TYPE_TITLES } from '../column';

export const ENCODINGS = {
  'utf-8': 'Unicode (UTF-8)',
  'utf-16': 'Unicode (UTF-16)',
  'utf-16be': 'Unicode (UTF-16, big-endian)',
  'windows-1252': 'Western European (Windows-1252)',
  macintosh: 'Western European (Mac)',
  cp850: 'Western European (DOS 850)',
  'windows-1250': 'Central European (Windows-1250)',
  'iso-8859-2': 'Central European (ISO 8859-2)',
  'windows-1257': 'Baltic (Windows-1257)',
  'windows-1251': 'Cyrillic (Windows-1251)',
  'koi8-r': 'Cyrillic (KOI8-R)',
  'windows-1253': 'Greek (Windows-1253)',
  'windows-1254': 'Turkish (Windows-1254)',
  'windows-1255': 'Hebrew (Windows-1255)',
  'windows-1256': 'Arabic (Windows-1256)',
  'windows-1258': 'Vietnamese (Windows-1258)',
  cp874: 'Thai (Windows-874)',
  cp932: 'Japanese (Shift JIS)',
  'euc-jp': 'Japanese (EUC-JP)',
  cp949: 'Korean (Windows-949)',
  gb18030: 'Simplified Chinese (GB 18030)',
  big5: 'Traditional Chinese (Big5)',
};

const SEPARATORS = { ',': 'Comma', ';': 'Semicolon', '\t': 'Tab', '|': 'Bar', ' ': 'Spaces', none: 'None' };
export const DATE_ORDERS = { dmy: 'Day, month, year', mdy: 'Month, day, year', ymd: 'Year, month, day' };

export type Decimal = '.' | ',';
export type DateOrder = keyof typeof DATE_ORDERS;

/** The settings that a file can speak against. A sheet or a column of labels that it lacks is an error. */
export const CHECKED = [
  'encoding',
  'separator',
  'quote',
  'header',
  'decimal',
  'dateOrder',
  'types',
  'longRows',
  'extraRows',
] as const;
export type Checked = (typeof CHECKED)[number];

const guessed = { placeholder: 'Guess' };

/** What the recipe's `data` may say about reading, besides the file's name. What is left out is guessed. */
export const readOptions = z.strictObject({
  sheet: z
    .string()
    .meta({
      title: 'Sheet',
      description: 'The sheet of a workbook, or the table in a zip, to read.',
      placeholder: 'The first with a table',
    })
    .optional(),
  encoding: z
    .string()
    .min(1)
    .meta({ title: 'Encoding', description: 'Change it if letters look wrong.', labels: ENCODINGS, ...guessed })
    .optional(),
  separator: z
    .string()
    .regex(/^(none|[\t !#-&(-/:-@[-`{-~])$/, 'must be one punctuation mark, a space, a tab or "none"')
    .meta({ title: 'Separator', description: 'What stands between the cells.', labels: SEPARATORS, ...guessed })
    .optional(),
  decimal: choiceOption(
    'Decimal mark',
    { '.': 'Point (1,234.5)', ',': 'Comma (1.234,5)' },
    { description: 'The other mark is taken to separate thousands.', ...guessed },
  ).optional(),
  header: z
    .int()
    .min(0)
    .max(1000)
    .meta({ title: 'Header row', description: 'The row that names the columns, or 0 if none does.', ...guessed })
    .optional(),
  dateOrder: choiceOption('Date order', DATE_ORDERS, {
    description: 'How to read a date such as 01/03/24.',
    ...guessed,
  }).optional(),
  quote: choiceOption(
    'Quotes',
    { double: 'Double (")', single: "Single (')", none: 'None' },
    { description: 'What encloses a cell that holds a separator.', placeholder: 'Double (")', advanced: true },
  ).optional(),
  longRows: choiceOption(
    'Rows with too many cells',
    { refuse: 'Stop', skip: 'Leave out' },
    { description: 'Their cells may stand under the wrong names.', placeholder: 'Stop', advanced: true },
  ).optional(),
  extraRows: choiceOption(
    'Titles, extra headers, totals and remarks',
    { skip: 'Leave out', ends: 'Leave out only at the ends', keep: 'Keep as rows' },
    {
      description:
        'Keep them if a real row was taken for one. The ends are titles, a row of units, a last total and remarks.',
      placeholder: 'Leave out',
      advanced: true,
    },
  ).optional(),
  missing: z
    .array(z.union([z.string().trim(), z.number().transform(String)]))
    .max(100)
    .meta({
      title: 'Marks of a gap',
      description: 'The whole list, in place of the usual ones. An empty cell is always a gap.',
    })
    .optional(),
  label: columnOption('Row labels', undefined, {
    description: 'A column that names the rows, and is left out of analyses.',
    placeholder: 'None',
  }).optional(),
  types: keyedByText(choiceOption('Type', TYPE_TITLES))
    .meta({ title: 'Column types', description: 'The type of each column that is not to be guessed.', hidden: true })
    .optional(),
  evidence: keyedByText(z.string())
    .meta({
      title: 'Evidence',
      description:
        'The page writes it: what the file showed for each setting, to notice another file that contradicts it.',
      hidden: true,
    })
    .optional(),
});

export type ReadOptions = z.output<typeof readOptions>;

/** How an earlier file was read, to settle what a later one leaves open. */
export interface Precedent {
  separator?: string;
  decimal?: Decimal;
  dateOrder?: DateOrder;
  /** The levels that each category had. */
  levels?: ReadonlyMap<string, readonly string[]>;
}

export type ReadSettings = ReadOptions & {
  precedent?: Precedent;
  /** Keep the file open, for `asWritten`. */
  keepsText?: boolean;
  /** No row between the header and the table's end is left out, though it be empty or unreadable. */
  keepsEveryRow?: boolean;
};

/** The options that the reader may have had to guess. */
export type Guess = 'sheet' | 'encoding' | 'separator' | 'decimal' | 'quote' | 'header' | 'dateOrder';
