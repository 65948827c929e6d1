import { NativeSelect } from '@mantine/core';
import { targetNameIn } from '../../../analyses/model/options';
import { useProject } from '../../state/project';
import { useScope } from '../scope';
import { learnerTitle, type Named } from './learners';

/** Enters a copy of one of the project's models of the same target, with its own steps and formula. */
export function ProjectModels({ onEnter }: { onEnter: (model: Named) => void }) {
  const { root } = useScope();
  const formula = String(root.formula);
  const models = useProject()
    .recipe.analyses.filter((analysis) => analysis.kind === 'model')
    .filter((model) => model.table === root.table && targetNameIn(model.formula) === targetNameIn(formula));
  if (models.length === 0) return null;
  function enter({ id, learner, formula: own, steps: before = [] }: (typeof models)[number]) {
    const steps = [...before, ...(learner.steps ?? [])];
    const entrant = { ...learner, steps: steps.length ? steps : undefined, formula: own === formula ? undefined : own };
    onEnter([`${learnerTitle(learner.kind)} (${id})`, entrant]);
  }
  return (
    <NativeSelect
      aria-label="Enter a model of this project"
      mt={6}
      data={[
        { value: '', label: 'Enter a model of this project…' },
        ...models.map((model, at) => ({
          value: String(at),
          label: `${learnerTitle(model.learner.kind)}: ${model.formula}`,
        })),
      ]}
      value=""
      onChange={(event) => enter(models[Number(event.currentTarget.value)])}
    />
  );
}
