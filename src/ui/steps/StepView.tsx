import { Switch } from '@mantine/core';
import { ArrowDown, ArrowUp, Trash2 } from 'lucide-react';
import { counted } from '../../core/words';
import type { AnswerOf } from '../../engine/queries';
import type { Source } from '../../recipe/recipe';
import { stepFor, stepOptions } from '../../steps/registry';
import { Fault } from '../common/Fault';
import { IconButton } from '../common/IconButton';
import { useQuery } from '../engine/useQuery';
import { variantFor } from '../forms/field';
import { OptionsForm } from '../forms/OptionsForm';
import { Grid } from '../grid/Grid';
import { SketchView } from '../grid/Sketch';
import { Panes } from '../shell/Panes';
import { moveStep, removeStep, setStep } from '../state/edits';
import { sourceOf, useProject } from '../state/project';

const upTo = (source: Source, count: number) => ({ ...source, steps: source.steps.slice(0, count) });

function Side({ title, side: { sketches, more } }: { title: string; side: AnswerOf<'lastChange'>['before'] }) {
  return (
    <section aria-label={title}>
      <h2 className="eyebrow">{title}</h2>
      <ul className="plain-list">
        {sketches.map((sketch) => (
          <li key={sketch.name}>
            <span className="clipped" title={sketch.name}>
              {sketch.name}
            </span>
            <SketchView sketch={sketch} />
          </li>
        ))}
      </ul>
      {sketches.length === 0 && <p className="soft">Not there.</p>}
      {more > 0 && <p className="soft">And {counted(more, 'more column')}.</p>}
    </section>
  );
}

/** What the last of the source's steps does: its effect, the columns before and after, and the table that it leaves. */
function Stage({ source }: { source: Source }) {
  const step = source.steps.at(-1)!;
  const effects = useQuery('effects', { source });
  const { answer: change } = useQuery('lastChange', { source });
  const { answer: outline } = useQuery('outline', { source });
  const effect = effects.answer?.find(({ status }) => status === 'failed') ?? effects.answer?.at(-1);
  return (
    <>
      <div className="stage-head" aria-busy={effects.isPending}>
        <h1>{stepFor(step).describe(step)}</h1>
        <output className="soft">{effect?.status === 'done' ? effect.text : step.off && 'Switched off'}</output>
      </div>
      {effect?.status === 'failed' && (
        <div className="stage-pad">
          <Fault>{effect.text}</Fault>
        </div>
      )}
      {change && change.before.sketches.length + change.after.sketches.length > 0 && (
        <div className="stage-pad changes" tabIndex={0}>
          <Side title="Before" side={change.before} />
          <Side title="After" side={change.after} />
        </div>
      )}
      {outline && <Grid source={source} outline={outline} />}
    </>
  );
}

export function StepView({ index }: { index: number }) {
  const source = sourceOf(useProject());
  const step = source.steps[index];
  const { schema, title, description } = variantFor(stepOptions, step.kind);
  const before = upTo(source, index);
  const { answer: outline, error } = useQuery('outline', { source: before });

  const tools = (
    <>
      <IconButton label="Move up" icon={ArrowUp} disabled={index === 0} onClick={() => moveStep(index, index - 1)} />
      <IconButton
        label="Move down"
        icon={ArrowDown}
        disabled={index === source.steps.length - 1}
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
          key={step.kind}
          schema={schema}
          options={step}
          source={before}
          columns={outline?.columns ?? []}
          onChange={(options, control) => setStep(index, options, control)}
        />
      )}
      <Switch
        label="Switched on"
        checked={!step.off}
        onChange={() => setStep(index, { ...step, off: step.off ? undefined : true })}
      />
    </div>
  );
  return (
    <Panes asideTitle={title} asideTools={tools} aside={aside}>
      <Stage source={upTo(source, index + 1)} />
    </Panes>
  );
}
