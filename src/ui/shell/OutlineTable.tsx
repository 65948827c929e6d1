import { use } from 'react';
import { counted } from '../../core/words';
import { tablesOf } from '../../recipe/tables';
import { Picker } from '../common/Picker';
import { useQuery } from '../engine/useQuery';
import { sourceOf, useProject } from '../state/project';
import { tableTitle, useTable } from '../state/table';
import { STEP_CHOICES } from '../steps/making';
import { addButton, OutlineContext, OutlineItem } from './OutlineItem';
import { startStep, type TableEntry } from './places';

interface Props {
  entry: TableEntry;
  /** Only the table on screen then lists its steps. */
  isCrowded: boolean;
}

/** A table with its size, and its own steps with their effects. Among several, the steps are set in under it. */
export function OutlineTable({ entry: { name, steps, ...entry }, isCrowded }: Props) {
  const project = useProject();
  const { onGo } = use(OutlineContext);
  const source = sourceOf(project, name);
  const { answer: outline, error, isPending } = useQuery('outline', { source });
  const effects = useQuery('effects', steps.length ? { source } : undefined);
  const own = effects.answer?.length === source.steps.length ? effects.answer.slice(-steps.length) : [];
  const isCurrent = useTable() === name;
  const size = outline && `${counted(outline.rowCount, 'row')} × ${counted(outline.columns.length, 'column')}`;
  const preparation = (
    <>
      <ol className="plain-list">
        {steps.map((step, index) => (
          <OutlineItem
            key={index}
            {...step}
            detail={own.at(index)?.status === 'failed' ? 'Cannot run' : (own.at(index)?.text ?? '…')}
            state={own.at(index)?.status}
            isOutdated={effects.isPending}
          />
        ))}
      </ol>
      {isCurrent && (
        <Picker
          label="Add a step"
          choices={STEP_CHOICES}
          onPick={(kind) => {
            startStep(kind, outline?.columns);
            onGo();
          }}
        >
          {addButton('Add step')}
        </Picker>
      )}
    </>
  );
  if (!project.recipe.tables) {
    return (
      <>
        <ul className="plain-list">
          <OutlineItem {...entry} detail={size} isOutdated={isPending} />
        </ul>
        <h2 className="eyebrow">Prepare</h2>
        {preparation}
      </>
    );
  }
  const isFolded = isCrowded && !isCurrent && !error;
  const { from } = tablesOf(project.recipe).get(name)!;
  const origin = [
    from && `From ${tableTitle(project, from)}`,
    isFolded && steps.length && counted(steps.length, 'step'),
  ];
  return (
    <ul className="plain-list outline-table">
      <OutlineItem
        {...entry}
        detail={error ? 'Waits for a step' : size}
        origin={origin.filter(Boolean).join(', ')}
        isOutdated={isPending}
      >
        {!isFolded && <div className="outline-steps">{preparation}</div>}
      </OutlineItem>
    </ul>
  );
}
