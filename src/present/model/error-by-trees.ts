import { counted, whole } from '../../core/words';
import type { ErrorCurve, ErrorByTrees, ErrorKind } from '../../learners/trees/curve';
import { figure, type Axis, type Colour, type Figure } from '../figure';
import type { Presentation } from '../presentation';
import { progressMarks } from './progress';

const AXES: Record<ErrorKind, Axis> = {
  rmse: { title: 'RMSE' },
  mae: { title: 'MAE' },
  pinball: { title: 'Pinball loss' },
  deviance: { title: 'Mean Poisson deviance' },
  wrong: { title: 'Wrongly classified', format: 'percent' },
  logLoss: { title: 'Log loss' },
};

export const LINES: Record<ErrorCurve['rows'], { name: string; colour: Colour }> = {
  training: { name: 'Training', colour: 'muted' },
  outOfBag: { name: 'Out of bag', colour: 'accent' },
  stopping: { name: 'Set aside', colour: 'accent' },
  test: { name: 'Test', colour: 'contrast' },
};

export function errorFigure(
  { error, classWeights, curves }: ErrorByTrees,
  reading: string,
  { kept, range }: { kept?: number; range?: Axis['range'] },
): Figure {
  const lines = curves.map(({ rows, trees, errors }) => ({ ...LINES[rows], x: trees, y: errors }));
  const marks = progressMarks(lines, kept);
  const sampled = curves.find((curve) => curve.sampled)?.sampled;
  const caption = [
    reading,
    error === 'wrong' && 'Each row is given its likeliest class.',
    classWeights && 'Rows count by their class’s weight.',
    sampled && `At most ${counted(sampled, 'row')} of a set are scored.`,
  ];
  return figure(
    'Error by number of trees',
    { x: { title: 'Trees', whole: true, range }, y: AXES[error], marks },
    { caption: caption.filter(Boolean).join(' ') },
  );
}

export function presentGrowing(snapshot: ErrorByTrees): Presentation {
  const { planned, curves } = snapshot;
  const reading = `${whole(curves[0].trees.at(-1) ?? 0)} of ${counted(planned, 'tree')} so far.`;
  return { summary: [], blocks: [errorFigure(snapshot, reading, { range: [0, planned] })] };
}
