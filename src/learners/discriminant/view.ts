import type { Work } from '../../core/work';
import { pick, thin } from '../../numeric/thin';
import type { CategoryColumn } from '../../table/column';
import type { Training } from '../../table/frame';
import { classHistograms } from '../class-histograms';
import { linearPredictor, type Combination } from '../regression/linear-predictor';

/** The training rows on the first two discriminants, or their counts along the only one. */
export async function discriminantView(training: Training, discriminants: Combination[], work: Work) {
  const target = training.target as CategoryColumn;
  const scores: Float64Array[] = [];
  for (const each of discriminants.slice(0, 2)) scores.push(await linearPredictor(each, training, work));
  if (scores.length === 0) return undefined;
  if (scores.length === 1) return { histograms: classHistograms(scores[0], target) };
  const { shown, total } = thin(scores);
  const classes = target.levels.map((name, code) => {
    const rows = shown.filter((row) => target.codes[row] === code);
    return { name, x: pick(scores[0], rows), y: pick(scores[1], rows), rows: pick(training.rowNumbers, rows) };
  });
  return { plane: { classes, drawn: shown.length, total } };
}

export type DiscriminantView = NonNullable<Awaited<ReturnType<typeof discriminantView>>>;
