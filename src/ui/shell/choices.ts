import { ANALYSES, type AnalysisOptions } from '../../analyses/registry';
import { kindOf, titleOf } from '../../core/kinds';

export const ANALYSIS_CHOICES = ANALYSES.map((analysis) => {
  const kind = kindOf(analysis) as AnalysisOptions['kind'];
  return {
    value: kind,
    title: titleOf(analysis),
    description: analysis.options.meta()?.description,
    keywords: `${kind} ${analysis.keywords ?? ''}`,
    group: analysis.group,
  };
});
