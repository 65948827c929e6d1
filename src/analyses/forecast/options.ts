import * as z from 'zod';
import { choiceOption, columnOption, columnsOption, countOption, keyedByText } from '../../core/options';
import { counted } from '../../core/words';
import type { Method } from '../../forecasting/model';
import { EVERY, LONGEST_SEASON } from './spacing';

export const LONGEST_HORIZON = 1000;

const FEW_COLUMNS = { widget: 'nestedColumns', mentions: 'names' } as const;

/** How rows become series. */
export const seriesShape = {
  time: columnOption('Time', ['date', 'number'], { description: 'A date, or a number that counts the periods.' }),
  column: columnOption('Value', ['number'], { description: 'The number to follow, such as sales.' }),
  every: choiceOption('Period', EVERY, {
    description:
      'Gathers the rows of each period into one value. Weeks start on Monday. Where time is a number, it says what one step is.',
    placeholder: 'A row is a period',
  }).optional(),
  summary: choiceOption(
    'Gather as',
    { total: 'Total', mean: 'Mean' },
    { description: 'A period with no rows has a total of 0, and a gap for a mean.', whenGiven: { every: true } },
  ).default('total'),
  by: columnsOption('For each', ['category', 'number'], {
    description: 'Each combination of their values is a series of its own.',
    ...FEW_COLUMNS,
  }).default([]),
};

/** The rarer options of the same. */
export const seasonShape = {
  period: countOption(1, LONGEST_SEASON).optional().meta({
    title: 'Season length',
    description: 'The periods in a season, such as 12 for months, or 1 for no season.',
    placeholder: 'From the dates',
    advanced: true,
  }),
  keepUnfinished: z
    .boolean()
    .default(false)
    .meta({
      title: 'Keep unfinished periods',
      description: 'Otherwise a first or last period that the dates cover only in part is left out.',
      whenGiven: { every: true },
      advanced: true,
    }),
  series: z.string().optional().meta({
    title: 'Series shown',
    description: 'The name of the one series to show in detail, in place of the total.',
    hidden: true,
  }),
};

export type SeriesOptions = z.output<z.ZodObject<typeof seriesShape & typeof seasonShape>>;

export const METHOD_LABELS: Record<Method, string> = {
  auto: 'Automatic',
  ets: 'Exponential smoothing',
  theta: 'Theta',
  arima: 'ARIMA',
  croston: 'Croston, for sparse demand',
  'seasonal-naive': 'Seasonal naive',
  naive: 'Naive',
};

export const METHODS_WITH_INPUTS: readonly Method[] = ['auto', 'arima'];

const orderOption = (title: string, description: string, most: number, differences: number) =>
  z
    .array(countOption(0, most))
    .length(3)
    .refine((order) => !(order[1] > differences), `It takes at most ${counted(differences, 'difference')}.`)
    .optional()
    .meta({ title, description, placeholder: 'Search', widget: 'order', when: { method: ['arima'] } });

const plannedPeriod = z.strictObject({
  at: z.union([z.string(), z.number()]).meta({ title: 'Period', description: 'As the forecast’s `time` lists it.' }),
  values: keyedByText(z.union([z.number(), z.string()])).meta({
    title: 'Values',
    description: 'A number or a level for each input.',
    mentions: 'keys',
  }),
});

const withInputs = { when: { method: METHODS_WITH_INPUTS } };

export const forecastOptions = z
  .strictObject({
    kind: z.literal('forecast'),
    ...seriesShape,
    horizon: countOption(1, LONGEST_HORIZON).optional().meta({
      title: 'Periods ahead',
      description: 'By default, the rows that have inputs and no value, or else up to a year of months.',
      placeholder: 'Automatic',
    }),
    method: choiceOption('Method', METHOD_LABELS, {
      description: 'Automatic combines the methods that suit each series.',
    }).default('auto'),
    order: orderOption('Order (p, d, q)', 'The autoregressive terms, differences and moving-average terms.', 12, 2),
    seasonalOrder: orderOption('Seasonal order (P, D, Q)', 'The same, from one season to the next.', 2, 1),
    inputs: columnsOption('Inputs', ['number', 'category'], {
      description: 'What is known ahead and moves the value, such as prices and promotions.',
      ...FEW_COLUMNS,
      ...withInputs,
    }).default([]),
    future: z
      .array(plannedPeriod)
      .max(LONGEST_HORIZON)
      .optional()
      .meta({
        title: 'Future inputs',
        description: 'They apply to every series, in place of any that the table’s last rows hold.',
        widget: 'futureInputs',
        ...withInputs,
      }),
    repeatInputs: z
      .boolean()
      .default(false)
      .meta({
        title: 'Repeat the last inputs',
        description: 'A future period that lacks an input takes that of the period before.',
        advanced: true,
        ...withInputs,
      }),
    log: z.boolean().default(false).meta({
      title: 'Model the logarithm',
      description: 'For swings that grow with the level. It comes back by the plain inverse.',
      advanced: true,
    }),
    holdout: countOption(1, LONGEST_HORIZON).optional().meta({
      title: 'Periods tested',
      description: 'The last periods that the backtest forecasts from those before.',
      placeholder: 'As many as ahead',
      advanced: true,
    }),
    origins: countOption(1, 50).optional().meta({
      title: 'Backtest origins',
      description:
        'How many past times to forecast from. By default 5 for one series, and for many 3, or 1 if the periods tested are given.',
      placeholder: 'Automatic',
      advanced: true,
    }),
    ...seasonShape,
  })
  .meta({ title: 'Forecast', description: 'What will it be next month, or next quarter?' });

export type ForecastOptions = z.output<typeof forecastOptions>;

/** The inputs that the method can use. */
export const inputsInForce = ({ method, inputs }: ForecastOptions) =>
  METHODS_WITH_INPUTS.includes(method) ? [...new Set(inputs)] : [];
