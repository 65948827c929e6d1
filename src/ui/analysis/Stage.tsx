import { Button } from '@mantine/core';
import { useDeferredValue, useEffect } from 'react';
import { nameOf, canPredict, type AnalysisOptions } from '../../analyses/registry';
import { Boundary } from '../common/Boundary';
import { Fault } from '../common/Fault';
import { Held } from '../common/Held';
import { Waiting } from '../common/Waiting';
import { GuideButton } from '../guide/GuideButton';
import { PredictButton } from '../predict/PredictPanel';
import { applyAction } from '../state/edits';
import { useProject } from '../state/project';
import { runKey, startRun, useRuns } from '../state/runs';
import { currentSource } from '../state/table';
import { WatchButton } from '../watch/WatchButton';
import { Introduction, Remarks } from './Remarks';
import { Live, Result } from './Result';
import { UnseenSteps } from './UnseenSteps';

/** Runs an analysis, and shows how far it has come or what came of it. */
export function Stage({ options }: { options: AnalysisOptions }) {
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
            <div className="cluster">
              {run?.finished && <WatchButton finished={run.finished} />}
              <GuideButton options={options} />
              {canPredict(options) && <PredictButton options={options} isReady={isCurrent} />}
            </div>
          </div>
          {options.remarks?.trim() && <Remarks text={options.remarks} />}
          <UnseenSteps id={options.id} />
          {progress?.state === 'failed' && (
            <Fault
              actions={
                (remedy || progress.mayPass) && (
                  <Button
                    size="compact-sm"
                    onClick={remedy ? () => applyAction(options.id, remedy, currentSource()) : insist}
                  >
                    {remedy ? remedy.label : 'Try again'}
                  </Button>
                )
              }
            >
              {progress.error}
            </Fault>
          )}
          {progress?.state === 'held' && <Held seconds={progress.seconds} onRun={insist} />}
          {progress?.state === 'cancelled' && <Held onRun={insist} />}
          {progress?.state === 'running' && progress.glimpse && (
            <section className="stack live" aria-label="So far">
              <Boundary resetBy={progress.glimpse}>
                <Live glimpse={progress.glimpse} />
              </Boundary>
            </section>
          )}
          {finished && run?.finished && progress?.state !== 'failed' && (
            <div className={isCurrent && !isBehind ? 'stack' : 'stack outdated'} inert={!isCurrent && !isBusy}>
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
