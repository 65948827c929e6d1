import { columnsBehind, type FittedSteps } from './replay';

/** The file's columns in which new rows may have any value: the `texts` that are cut into words, and those `encoded`. */
export function openColumnsOf(fittedSteps: FittedSteps) {
  const [texts, encoded] = [new Set<string>(), new Set<string>()];
  fittedSteps.steps.forEach((step, at) => {
    const names = step.kind === 'words' ? [step.column] : step.kind === 'encode' && step.encodes ? step.columns : [];
    if (names.length === 0) return;
    const origins = columnsBehind({ ...fittedSteps, steps: fittedSteps.steps.slice(0, at) }, names);
    for (const origin of origins) (step.kind === 'words' ? texts : encoded).add(origin);
  });
  return { texts, encoded };
}
