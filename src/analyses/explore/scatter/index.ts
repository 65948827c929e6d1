import * as z from 'zod';
import { columnOption } from '../../../core/options';
import { Problem } from '../../../core/problem';
import { quoted } from '../../../core/words';
import { runOne } from '../../../core/work';
import { columnNamed, rowCountOf, type Table } from '../../../table/table';
import { defineAnalysis } from '../../analysis';
import { candidates, nothingSuitable } from '../../choose';
import { splittingColumn, colourOption, labelled } from '../../cloud';
import { plotPlane, type PlaneAxis } from './plane';

const switchOption = (title: string, description: string, isOn = false) =>
  z.boolean().default(isOn).meta({ title, description });

function axisOf(table: Table, name: string, isLog: boolean, ...types: ('number' | 'date')[]): PlaneAxis {
  const column = columnNamed(table, name, ...types);
  if (isLog && column.type === 'date')
    throw new Problem(`${quoted(name)} holds dates, which have no logarithm. Switch its log axis off.`);
  return { column, isLog };
}

export const scatter = defineAnalysis({
  options: z
    .strictObject({
      kind: z.literal('scatter'),
      x: columnOption('Across', ['number', 'date'], { description: 'The column on the horizontal axis.' }),
      y: columnOption('Up', ['number'], { description: 'The column on the vertical axis.' }),
      colour: colourOption,
      panels: columnOption('Panels', ['category', 'number'], {
        description: 'A plot of its own for each level.',
        placeholder: 'One panel',
      }).optional(),
      line: switchOption('Straight line', 'The least-squares line, for each colour and panel.', true),
      loess: switchOption('Loess curve', 'A smooth curve that follows the points.'),
      span: z
        .number()
        .min(0.05)
        .max(1)
        .default(0.75)
        .meta({
          title: 'Span',
          description: 'The share of the rows behind each part of the curve. More is smoother.',
          when: { loess: [true] },
        }),
      logX: switchOption('Log axis across', 'Equal ratios take equal room. Lines are fitted on that scale.'),
      logY: switchOption('Log axis up', 'Equal ratios take equal room. Lines are fitted on that scale.'),
    })
    .meta({ title: 'Scatter plot', description: 'How does one number change with another?' }),
  group: 'Explore',
  keywords: 'scatterplot loess',
  describe: ({ x, y }) => `${y} against ${x}`,
  suggest(table, focus) {
    const { numbers, dates, groupings } = candidates(table, focus);
    const across = focus !== undefined && dates.includes(focus) ? dates : [...numbers.slice(1), ...dates];
    if (!numbers.length || !across.length)
      throw nothingSuitable('A scatter plot', 'two columns of numbers, or one and a date');
    const colour = groupings[0] === focus && numbers[0] !== focus ? focus : undefined;
    return { kind: 'scatter' as const, x: across[0], y: numbers[0], ...(colour !== undefined && { colour }) };
  },
  async run({ x, y, colour, panels, line, loess, span, logX, logY }, { prepared, work }) {
    const table = await prepared();
    const request = {
      axes: [axisOf(table, x, logX, 'number', 'date'), axisOf(table, y, logY, 'number')],
      colour: splittingColumn(table, colour),
      panels: splittingColumn(table, panels),
      line,
      span: loess ? span : undefined,
    };
    const { colours, panels: drawn, ...result } = await runOne(work, plotPlane, request, 2000 * rowCountOf(table));
    return {
      ...result,
      series: drawn.flatMap(({ group: panel, series }) =>
        series.map(({ group, rows, line }) => ({
          panel: panel?.name ?? null,
          colour: colours.at(group)?.name ?? null,
          rows,
          line,
        })),
      ),
      view: {
        isDated: request.axes[0].column.type === 'date',
        colours,
        panels: drawn.map((panel) => ({ ...panel, cloud: labelled(table, panel.cloud) })),
      },
    };
  },
});
