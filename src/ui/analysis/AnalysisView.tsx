import { Button } from '@mantine/core';
import { CopyPlus, Trash2 } from 'lucide-react';
import { useDeferredValue, useEffect } from 'react';
import { analysisOptions, nameOf, canPredict, type AnalysisOptions } from '../../analyses/registry';
import { rounded } from '../../core/words';
import { Boundary } from '../common/Boundary';
import { Fault } from '../common/Fault';
import { IconButton } from '../common/IconButton';
import { Waiting } from '../common/Waiting';
import { useQuery } from '../engine/useQuery';
import { variantFor } from '../forms/field';
import { OptionsForm } from '../forms/OptionsForm';
import { GuideButton } from '../guide/GuideButton';
import { PredictButton } from '../predict/PredictPanel';
import { Panes } from '../shell/Panes';
import { appendAnalysis, applyAction, removeAnalysis, setAnalysis } from '../state/edits';
import { sourceOf, useProject } from '../state/project';
import { runKey, seenBy, startRun, useRuns } from '../state/runs';
import { Pager } from './Pager';
import { Introduction, Remarks } from './Remarks';
import { WatchButton } from '../watch/WatchButton';
import { Live, Result } from './Result';
import { WordingButton } from './WordingButton';

const durationWords = (seconds: number) =>
  seconds < 90 ? `${rounded(seconds, 1)} seconds` : `${rounded(seconds / 60, 1)} minutes`;

function Stage({ options }: { options: AnalysisOptions }) {
  const project = useProject();
  const run = useRuns((runs) => runs.get(options.id));
  useEffect(() => void startRun(project, options), [project, options]);
  const insist = () => void startRun(project, options, true);

  const progress = run?.key === runKey(project, options) ? run.progress : undefined;
  // Deferred, so that a large result is drawn in slices.
  const finished = useDeferredValue(run?.finished ?? null, null);
  const isBehind = finished !== (run?.finished ?? null);
  const isBusy = !progress || progress.state === 'running' || isBehind;
  const remedy = progress?.state === 'failed' && progress.remedy;
  const isCurrent = progress?.state === 'done';
  return (
    <>
      {progress?.state === 'running' && (
        <div className="stage-waiting">
          <Waiting label="Working" share={progress.share} onCancel={run!.cancel} />
        </div>
      )}
      <div className="sheet-scroll" aria-busy={isBusy} tabIndex={0}>
        <div className="sheet stack">
          {project.recipe.analyses[0]?.id === options.id && <Introduction recipe={project.recipe} />}
          <div className="sheet-head">
            <h1>{nameOf(options)}</h1>
            {run?.finished && <WatchButton finished={run.finished} />}
            <GuideButton options={options} />
            {canPredict(options) && <PredictButton options={options} isReady={isCurrent} />}
          </div>
          {options.remarks?.trim() && <Remarks text={options.remarks} />}
          {progress?.state === 'failed' && (
            <Fault
              actions={
                (remedy || progress.mayPass) && (
                  <Button size="compact-sm" onClick={remedy ? () => applyAction(options.id, remedy) : insist}>
                    {remedy ? remedy.label : 'Try again'}
                  </Button>
                )
              }
            >
              {progress.error}
            </Fault>
          )}
          {(progress?.state === 'held' || progress?.state === 'cancelled') && (
            <div className="held">
              <output>
                {progress.state === 'held' ? `This will take about ${durationWords(progress.seconds)}.` : 'Cancelled.'}
              </output>
              <Button onClick={insist}>Run</Button>
            </div>
          )}
          {progress?.state === 'running' && progress.glimpse && (
            <section className="stack live" aria-label="So far">
              <Boundary resetBy={progress.glimpse}>
                <Live glimpse={progress.glimpse} />
              </Boundary>
            </section>
          )}
          {finished && run?.finished && progress?.state !== 'failed' && (
            <div className={isCurrent ? 'stack' : 'stack outdated'} inert={!isCurrent && !isBusy}>
              <Boundary resetBy={finished}>
                <Result finished={finished} isCurrent={isCurrent && !isBehind} />
              </Boundary>
            </div>
          )}
        </div>
      </div>
    </>
  );
}

function Options({ options }: { options: AnalysisOptions }) {
  const shared = sourceOf(useProject());
  const source = seenBy(options, shared);
  const own = useQuery('outline', { source });
  // Where the analysis's own steps fail, the form must stay, to mend them in.
  const fallback = useQuery('outline', own.error ? { source: { ...shared, steps: [] } } : undefined);
  const outline = useDeferredValue(own.answer ?? fallback.answer);
  if (!outline) return null;
  return (
    <OptionsForm
      schema={variantFor(analysisOptions, options.kind).schema}
      options={options}
      source={source}
      columns={outline.columns}
      onChange={setAnalysis}
    />
  );
}

export function AnalysisView({ options }: { options: AnalysisOptions }) {
  const tools = (
    <>
      <WordingButton options={options} />
      <IconButton label="Duplicate this analysis" icon={CopyPlus} onClick={() => appendAnalysis(options)} />
      <IconButton label="Remove this analysis" icon={Trash2} onClick={() => removeAnalysis(options.id)} />
    </>
  );
  return (
    <Panes asideTitle="Options" asideTools={tools} aside={<Options options={options} />}>
      <Stage options={options} />
      <Pager id={options.id} />
    </Panes>
  );
}
