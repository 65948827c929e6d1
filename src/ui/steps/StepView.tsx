import { Anchor, Button, Switch } from '@mantine/core';
import { ArrowDown, ArrowUp, Trash2 } from 'lucide-react';
import { useMemo } from 'react';
import { quoted } from '../../core/words';
import { upTo, type Source } from '../../recipe/recipe';
import { inheritedSteps, ownerOfStep, tablesOf } from '../../recipe/tables';
import { renumbersRows, stepFor, stepOptions, type StepOptions } from '../../steps/registry';
import { Fault } from '../common/Fault';
import { IconButton } from '../common/IconButton';
import { useQuery } from '../engine/useQuery';
import { variantFor } from '../forms/field';
import { OptionsForm } from '../forms/OptionsForm';
import { Grid } from '../grid/Grid';
import { Panes } from '../shell/Panes';
import { moveStep, removeStep, setStep } from '../state/edits';
import { goTo, stepOf } from '../state/place';
import { sourceOf, useProject } from '../state/project';
import { tableTitle } from '../state/table';
import { mergeBranch } from '../state/table-edits';
import { AppendPreview } from './AppendPreview';
import { ChangeView } from './Change';
import { JoinPreview } from './JoinPreview';
import { inForm, revised, switched } from './making';

/** What the last of the source's steps does: its effect, the columns before and after, and the table that it leaves. */
function Stage({ source }: { source: Source }) {
  const index = source.steps.length - 1;
  const step = source.steps[index];
  const { answer: effects = [], isPending } = useQuery('effects', { source });
  const stopped = effects.findIndex(({ status }) => status === 'failed' || status === 'unfinished');
  const effect = effects.at(-1);
  // While the step cannot run, the table that it would start from helps to fill it in.
  const shown = stopped < 0 ? source : upTo(source, stopped);
  const { answer: change, isPending: isChangePending } = useQuery('lastChange', stopped < 0 ? { source } : undefined);
  const { answer: outline } = useQuery('outline', { source: shown });
  const toStopped = stopped < index && (
    <Button variant="default" onClick={() => goTo(stepOf(ownerOfStep(source, stopped)))}>
      Go to the step
    </Button>
  );
  const grid = outline && (
    <Grid
      source={shown}
      outline={outline}
      about={change?.after.sketches.at(0)?.name ?? ('column' in step ? step.column : undefined)}
    />
  );
  return (
    <>
      <div className="stage-head" aria-busy={isPending}>
        <h1>{stepFor(step).describe(step)}</h1>
        <output className={isPending ? 'soft outdated' : 'soft'}>{effect?.status !== 'failed' && effect?.text}</output>
        {effects[stopped]?.status === 'unfinished' && toStopped}
      </div>
      {effects[stopped]?.status === 'failed' && (
        <div className="stage-pad">
          <Fault actions={toStopped}>{effects[stopped].text}</Fault>
        </div>
      )}
      {change && !stepFor(step).tables && <ChangeView change={change} isOutdated={isChangePending} />}
      {step.kind === 'append' && <AppendPreview source={source} />}
      {step.kind === 'join' ? (
        <JoinPreview source={source} step={step}>
          {grid}
        </JoinPreview>
      ) : (
        grid
      )}
    </>
  );
}

/** A form keeps what it refused only while its options are the same object. */
const useInForm = (step: StepOptions) => useMemo(() => inForm(step), [step]);

/** The step at `index` among a table's own. */
export function StepView({ table, index }: { table: string; index: number }) {
  const project = useProject();
  const source = sourceOf(project, table);
  const at = inheritedSteps(source, table).length + index;
  const step = source.steps[at];
  const { from } = tablesOf(source).get(table)!;
  const shown = useInForm(step);
  const { schema, title, description } = variantFor(stepOptions, step.kind);
  const before = upTo(source, at);
  const { answer: outline, error } = useQuery('outline', { source: before });
  const isLost = useQuery('effects', { source }).answer?.[at]?.isLost;

  const tools = (
    <>
      <IconButton label="Move up" icon={ArrowUp} disabled={index === 0} onClick={() => moveStep(index, index - 1)} />
      <IconButton
        label="Move down"
        icon={ArrowDown}
        disabled={at === source.steps.length - 1}
        onClick={() => moveStep(index, index + 1)}
      />
      <IconButton label="Remove this step" icon={Trash2} onClick={() => removeStep(index)} />
    </>
  );
  const aside = (
    <div className="stack">
      <p className="soft">
        {description} {stepFor(step).learn && 'When a model is tested, it learns from the training rows alone.'}
      </p>
      {(outline || error) && (
        <OptionsForm
          key={`${index} ${step.kind}`}
          schema={schema}
          options={shown}
          source={before}
          columns={outline?.columns ?? []}
          onChange={(options, control) => setStep(index, revised(step, options) as StepOptions, control)}
        />
      )}
      <Switch
        label="Switched on"
        description={isLost && 'It comes back on when its rows do. Otherwise remove it, and choose the rows again.'}
        checked={!step.off && !isLost}
        disabled={isLost}
        onChange={() => setStep(index, switched(step))}
      />
      {from !== undefined && index === 0 && !stepFor(step).tables && renumbersRows(step) && (
        <p className="soft">
          This makes a new table, and {quoted(tableTitle(project, from))} stays as it is.{' '}
          <Anchor component="button" inherit onClick={() => mergeBranch(table, index)}>
            Change that table instead
          </Anchor>
        </p>
      )}
    </div>
  );
  return (
    <Panes asideTitle={title} asideTools={tools} aside={aside} startsUnfolded>
      <Stage key={index} source={upTo(source, at + 1)} />
    </Panes>
  );
}
