import type { ActionsBlock } from '../presentation';

/** The buttons that add a model's outputs to the table, under names that tell one model's from another's. */
export function attachActions(id: string, hasClasses: boolean): ActionsBlock {
  const outputs = {
    predictions: 'prediction',
    ...(hasClasses ? { probabilities: 'probability' } : { residuals: 'residual' }),
  };
  return {
    type: 'actions',
    actions: Object.entries(outputs).map(([output, name]) => ({
      label: `Add ${output} to the table`,
      steps: [{ kind: 'attach', analysis: id, output, into: `${id}_${name}` }],
    })),
  };
}
