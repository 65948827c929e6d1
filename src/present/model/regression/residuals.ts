import type { LinearView } from '../../../learners/regression/diagnostics/linear';
import { columnHeading, LEVEL, orBecause, stat, symbolHeading } from '../../explore/wording';
import { figure, type Mark } from '../../figure';
import { histogramPanel } from '../../figures/histogram';
import { qqFigure } from '../../figures/qq';
import type { Block, Finding } from '../../presentation';
import { inputFigures, levelsPanel, type InputPanel } from './by-input';
import { inflationTable, scatterPanel, thinnedCaption, ZERO } from './influence';

export function residualBlocks({ byFitted, scaleLocation, histogram, qq }: LinearView, target: string): Block[] {
  const fitted = `Fitted ${target}`;
  const spread = [
    figure('Residuals against fitted values', scatterPanel(byFitted, fitted, 'Residual', ZERO), {
      caption: `The curve should stay near zero. A bend asks for a power, a logarithm or an interaction.${thinnedCaption(byFitted)}`,
    }),
    figure('Scale-location', scatterPanel(scaleLocation, fitted, '√|standardized residual|'), {
      caption: `A level curve means that errors are equally large throughout.${thinnedCaption(scaleLocation)}`,
    }),
  ];
  const shape = [
    figure('Histogram of residuals', histogramPanel(histogram, { title: 'Residual' }), {
      caption: 'Tests and intervals assume a bell shape, which matters most when rows are few.',
    }),
    qqFigure(qq, 'Standardized residual'),
  ];
  return [
    { type: 'row', blocks: spread },
    { type: 'row', blocks: shape },
  ];
}

export function inputBlocks({ byInput, inputCount }: LinearView): Block[] {
  const panels = byInput.map(({ name, points, boxes, levelCount }): InputPanel => {
    if (points)
      return { name, panel: { ...scatterPanel(points, name, 'Residual', ZERO), x: { title: name, about: name } } };
    const outliers: Mark = {
      type: 'points',
      colour: 'accent',
      x: boxes.flatMap((box) => box.outliers.values),
      y: boxes.flatMap((box) => box.outliers.values.map(() => box.level)),
      rows: boxes.flatMap((box) => box.outliers.rows),
    };
    return levelsPanel(
      name,
      boxes.map(({ level }) => level),
      levelCount,
      [{ type: 'boxes', boxes: boxes.map(({ level, box }) => ({ name: level, colour: 'accent', ...box })) }, outliers],
    );
  });
  const isThinned = byInput.some(({ points }) => points && points.rows.length < points.total);
  const caption = 'A pattern along an input is something that the model has missed.';
  return inputFigures(
    panels,
    inputCount,
    caption + (isThinned ? ' A sample of the rows is drawn, with the outlying ones.' : ''),
  );
}

export function checkBlocks({ durbinWatson, breuschPagan, vif }: LinearView, rows: number): Block[] {
  const findings: Finding[] = [];
  const advise = (tag: string, text: string) => findings.push({ tag, level: 'advice', text, actions: [] });
  if ((breuschPagan.pValue ?? 1) < LEVEL) {
    advise('Uneven errors', 'The size of the errors varies with the inputs, so the standard errors may be off.');
  }
  // For independent errors the statistic is about 2, give or take 2 / √n.
  if (Math.abs((durbinWatson ?? 2) - 2) > Math.max(0.5, 4 / Math.sqrt(rows))) {
    advise(
      'Linked errors',
      'Neighbouring rows have related errors. If they follow in time or by group, the standard errors are off.',
    );
  }
  const why = 'The model has no inputs, or its residuals do not vary.';
  const stats = [
    stat(
      columnHeading(
        'Durbin-Watson',
        'number',
        'Near 2 if each row’s error is unrelated to the last, and lower if they are alike.',
      ),
      orBecause(durbinWatson, why),
    ),
    stat(
      columnHeading(
        `Breusch-Pagan (${breuschPagan.df} df)`,
        'number',
        'Tests whether the size of the errors varies with the inputs.',
      ),
      orBecause(breuschPagan.statistic, why),
    ),
    stat(
      symbolHeading(
        'p-value',
        'pValue',
        'The chance of a Breusch-Pagan statistic this large if errors were equally large throughout.',
      ),
      orBecause(breuschPagan.pValue, why),
    ),
  ];
  const advice: Block[] = findings.length ? [{ type: 'findings', title: 'Worth a look', findings }] : [];
  return [{ type: 'stats', stats }, ...advice, ...inflationTable(vif)];
}
