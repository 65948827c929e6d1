import type { OptionsOf, ResultOf } from '../../analyses/analysis';
import type { scatter } from '../../analyses/explore/scatter';
import { counted, percent, quoted } from '../../core/words';
import type { Mark, Panel } from '../figure';
import type { Presenter, TableBlock, TableRow } from '../presentation';
import { CORRELATION, correlationWords, rText } from './correlation';
import { cloudCaptions, groupColourOf, pointMarks } from './points';
import { columnHeading, HIGH, LEVEL, LOW, orBecause, P_VALUE, pText, ROWS, symbolHeading } from './wording';

type Result = ResultOf<typeof scatter>;
type Options = OptionsOf<typeof scatter>;
type Series = Result['view']['panels'][number]['series'][number];

const NO_LINE = 'A line needs three or more rows in which both columns vary.';

const hasNoGap = (values: (number | null)[] | null): values is number[] => values !== null && !values.includes(null);

function fitMarks({ group, curves }: Series, { colours }: Result['view']): Mark[] {
  const { x, line, low, high, loess } = curves;
  const isAlone = colours.length === 0;
  const colour = isAlone ? 'contrast' : groupColourOf(colours[group], colours);
  const isNamed = isAlone && line && loess;
  const marks: Mark[] = [];
  if (isAlone && hasNoGap(low) && hasNoGap(high)) marks.push({ type: 'band', colour: 'muted', x, low, high });
  if (line)
    marks.push({ type: 'line', name: isNamed ? 'Straight line' : undefined, colour, x, y: line, dashed: !!loess });
  if (loess) marks.push({ type: 'line', name: isNamed ? 'Loess' : undefined, colour, x, y: loess });
  return marks;
}

function summaryOf({ rows, line, series }: Result, { x, y, logX, logY }: Options): string[] {
  const both = `${quoted(y)} and ${quoted(x)}`;
  if (!line) return [`${both} are drawn for ${counted(rows, 'row')}. ${NO_LINE}`];
  const scale = logX || logY ? ' on these axes' : '';
  const first = `${both} have ${correlationWords(line.r)}${scale} (r = ${rText(line.r)}, ${pText(line.pValue)}, ${counted(rows, 'row')}).`;
  if (line.pValue >= LEVEL)
    return [first, 'Chance alone could give that, though a curved pattern would not show in r.'];
  const against = series.filter(({ line: own }) => own && own.r * line.r < 0 && own.pValue * series.length < LEVEL);
  return [
    first,
    against.length
      ? `Yet within ${against.length} of the ${series.length} groups the line clearly slopes the other way.`
      : `A straight line accounts for ${percent(line.r2)} of the variance${scale}.`,
  ];
}

function lineTable({ rows, line, view }: Result, { x, y, logX, logY }: Options): TableBlock {
  const [across, up] = [logX ? `log(${x})` : x, logY ? `log(${y})` : y];
  const rowOf = (name: string, fit: Pick<Series, 'rows' | 'line'>, condition?: string): TableRow => ({
    cells: [
      name,
      fit.rows,
      ...(['slope', 'low', 'high', 'intercept', 'r', 'r2', 'pValue'] as const).map((key) =>
        orBecause(fit.line?.[key], NO_LINE),
      ),
    ],
    selects: [condition],
  });
  const parts = view.panels.flatMap((panel) =>
    panel.series.map((series) => {
      const groups = [panel.group, view.colours.at(series.group)].filter((group) => !!group);
      return rowOf(
        groups.map(({ name }) => name).join(', '),
        series,
        groups.map(({ condition }) => condition).join(' && '),
      );
    }),
  );
  return {
    type: 'table',
    title: `Straight line of ${up} on ${across}`,
    columns: [
      columnHeading('Group'),
      ROWS,
      columnHeading(
        'Slope',
        'number',
        `How much the line rises for each ${view.isDated ? 'day' : `unit of ${across}`}.`,
      ),
      LOW,
      HIGH,
      columnHeading(
        'Intercept',
        'number',
        `The line’s height ${view.isDated ? 'on 1970-01-01' : `where ${across} is 0`}.`,
      ),
      CORRELATION,
      symbolHeading('R²', 'correlation', 'The share of the variance that the line accounts for.'),
      P_VALUE,
    ],
    rows: [rowOf('All rows', { rows, line }), ...(parts.length > 1 ? parts : [])],
  };
}

export const presentScatter: Presenter<Options, Result> = (result, options) => {
  const { view } = result;
  const { x, y, colour, logX, logY } = options;
  const panels = view.panels.map(({ group, cloud, series }): Panel => ({
    title: group ? `${options.panels}: ${group.name}` : undefined,
    condition: group?.condition,
    x: { title: x, column: x, scale: view.isDated ? 'date' : logX ? 'log' : 'linear' },
    y: { title: y, column: y, scale: logY ? 'log' : 'linear' },
    marks: [...pointMarks(cloud, view.colours, colour), ...series.flatMap((one) => fitMarks(one, view))],
  }));
  const captions = cloudCaptions(
    view.panels.map(({ cloud }) => cloud),
    colour,
    true,
  );
  if (panels.some(({ marks }) => marks.some(({ type }) => type === 'band')))
    captions.push('The band is the straight line’s 95% interval.');
  if (view.colours.length && options.line && options.loess)
    captions.push('Solid curves are loess, and dashed lines are straight.');
  const across = Math.min(3, Math.ceil(Math.sqrt(panels.length)));
  return {
    summary: summaryOf(result, options),
    blocks: [
      {
        type: 'figure',
        title: `${y} against ${x}`,
        key: ['Scatter plot'],
        caption: captions.join(' ') || undefined,
        panels,
        across,
        sharedRanges: true,
        height: Math.max(420, 80 + 220 * Math.ceil(panels.length / across)),
      },
      lineTable(result, options),
    ],
  };
};
