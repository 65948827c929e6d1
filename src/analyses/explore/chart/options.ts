import * as z from 'zod';
import { choiceOption, columnOption, countOption } from '../../../core/options';
import { periodOption } from '../periods';

export const MARKS = {
  bar: 'Bars',
  line: 'Lines',
  area: 'Areas',
  point: 'Points',
  box: 'Boxes',
  violin: 'Violins',
  histogram: 'Histogram',
  heatmap: 'Heat map',
};

export const STATISTICS = {
  mean: 'Mean',
  median: 'Median',
  sum: 'Total',
  count: 'Count',
  min: 'Minimum',
  max: 'Maximum',
  sd: 'Standard deviation',
};

export type ChartMark = keyof typeof MARKS;
export type Statistic = keyof typeof STATISTICS;

const forMarks = (...marks: ChartMark[]) => ({ mark: ['auto', ...marks] });

const switchOption = (title: string, description: string, more?: z.GlobalMeta) =>
  z
    .boolean()
    .default(false)
    .meta({ title, description, ...more });

export const chartOptions = z
  .strictObject({
    kind: z.literal('chart'),
    x: columnOption('Across', undefined, { description: 'The column on the horizontal axis.' }),
    y: columnOption('Up', ['number', 'category'], {
      description: 'The column on the vertical axis.',
      placeholder: 'Count the rows',
    }).optional(),
    colour: columnOption('Colour', ['category', 'number'], {
      description: 'A colour for each level or range. In a heat map, the number that shades the cells.',
      placeholder: 'One colour',
    }).optional(),
    size: columnOption('Size', ['number'], {
      description: 'The number that each point’s area shows.',
      placeholder: 'One size',
      when: forMarks('point'),
    }).optional(),
    panels: columnOption('Panels', ['category', 'number'], {
      description: 'A plot of its own for each level or range.',
      placeholder: 'One panel',
    }).optional(),
    mark: choiceOption(
      'Mark',
      { auto: 'Automatic', ...MARKS },
      { description: 'What is drawn. Automatic follows the types of the columns.' },
    ).default('auto'),
    statistic: choiceOption(
      'Statistic',
      { auto: 'Automatic', ...STATISTICS },
      {
        description:
          'What each mark shows. Automatic is the mean, the total where marks stack, and every row for points.',
        when: forMarks('bar', 'line', 'area', 'point', 'heatmap'),
      },
    ).default('auto'),
    errors: choiceOption(
      'Error bars',
      { none: 'None', interval: '95% interval', se: 'Standard error', sd: 'Standard deviation' },
      { description: 'For means. The interval is Student’s t.', when: forMarks('bar', 'line', 'point') },
    ).default('none'),
    layout: choiceOption(
      'Layout',
      { auto: 'Automatic', grouped: 'Grouped', stacked: 'Stacked', shares: 'Shares of 100%' },
      {
        description: 'How the colours stand together. Automatic stacks areas and histograms, and groups the rest.',
        when: forMarks('bar', 'area', 'histogram'),
      },
    ).default('auto'),
    period: periodOption,
    sort: choiceOption(
      'Order',
      { levels: 'As the levels', descending: 'Largest first', ascending: 'Smallest first' },
      {
        description: 'The order of the groups, by the statistic over all their rows.',
        when: forMarks('bar', 'line', 'point', 'box', 'violin', 'heatmap'),
      },
    ).default('levels'),
    labels: switchOption('Value labels', 'Writes each mark’s value beside it, where there is room.', {
      when: forMarks('bar', 'line', 'point', 'histogram', 'heatmap'),
    }),
    swap: switchOption('Swap the axes', 'What ran across runs down the side, which leaves room for long names.'),
    bins: countOption(1, 100)
      .optional()
      .meta({
        title: 'Bins',
        description: 'The ranges to cut a number on an axis into.',
        placeholder: 'Automatic',
        whenType: { x: ['number'] },
        advanced: true,
      }),
    logX: switchOption('Log axis across', 'Equal ratios take equal room.', {
      whenType: { x: ['number'] },
      advanced: true,
    }),
    logY: switchOption('Log axis up', 'Equal ratios take equal room. Statistics stay on the plain scale.', {
      advanced: true,
    }),
    meanLine: switchOption(
      'Line at the mean',
      'A reference line at the mean of all rows, or of the marks where they are counts or totals.',
      {
        when: forMarks('bar', 'line', 'area', 'point', 'box', 'violin', 'histogram'),
        advanced: true,
      },
    ),
    references: z
      .array(z.number().min(-1e300).max(1e300))
      .max(10)
      .optional()
      .meta({
        title: 'Reference lines',
        description: 'Values to draw a line at, such as a target. Shares are in percent.',
        placeholder: 'None',
        when: forMarks('bar', 'line', 'area', 'point', 'box', 'violin', 'histogram'),
        advanced: true,
      }),
  })
  .meta({ title: 'Chart', description: 'Draw bars, lines, points or boxes of any columns' });

export type ChartOptions = z.output<typeof chartOptions>;
