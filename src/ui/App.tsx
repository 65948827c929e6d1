import { lazy, Suspense, useDeferredValue, useEffect, useState } from 'react';
import { Boundary } from './common/Boundary';
import { useKeptFocus } from './common/useKeptFocus';
import { startEngine } from './engine/client';
import { useDropAndPaste } from './import/intake';
import { lastOpenId } from './keep/autosave';
import { followHistory, returnToProject } from './keep/history';
import { isAtLink } from './share/address';
import { StatusArea } from './shell/StatusArea';
import { StartScreen } from './start/StartScreen';
import { useSnapshot } from './state/project';
import { sayWhy } from './state/status';

const Workbench = lazy(() => import('./shell/Workbench'));
const ImportDialogs = lazy(() => import('./import/ImportDialogs'));
const OfferDialog = lazy(() => import('./share/OfferDialog'));

export function App() {
  const projectId = useSnapshot(({ project }) => project?.id);
  const hasProject = projectId !== undefined;
  const isFileOver = useDropAndPaste();
  useKeptFocus();
  const [isReturning, setReturning] = useState(lastOpenId() !== undefined || isAtLink());
  // Deferred, so that the workbench is first drawn in slices.
  const isOpen = useDeferredValue(hasProject) && hasProject;
  const isBlank = useDeferredValue(isReturning);

  // The rest loads while the user is still looking for a file. Whatever needs a part that failed will say so.
  useEffect(() => {
    startEngine();
    void import('./shell/Workbench')
      .then(() => import('./plot/draw'))
      .then(({ warmUp }) => warmUp())
      .catch(() => {});
  }, []);

  // A reload returns to the project, and so does Back from the start screen or from another project.
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const follow = (isPasted: boolean) => import('./share/follow').then(({ followLink }) => followLink(isPasted));
    void returnToProject()
      .then(() => (isAtLink() && !signal.aborted ? follow(false) : undefined))
      .catch(sayWhy)
      .finally(() => setReturning(false));
    function onPopState(event: PopStateEvent) {
      // So that the start screen does not flash between two projects.
      setReturning(lastOpenId() !== undefined);
      void followHistory(event)
        .catch(sayWhy)
        .finally(() => setReturning(false));
    }
    addEventListener('popstate', onPopState, { signal });
    addEventListener('hashchange', () => void follow(true).catch(sayWhy), { signal });
    return () => listening.abort();
  }, []);

  return (
    <>
      <Boundary resetBy={hasProject}>
        <Suspense>
          {isOpen ? <Workbench key={projectId} /> : !isBlank && <StartScreen isFileOver={isFileOver} />}
        </Suspense>
      </Boundary>
      {[OfferDialog, ImportDialogs].map((Dialog, at) => (
        <Boundary key={at} onClose={() => {}}>
          <Suspense>
            <Dialog />
          </Suspense>
        </Boundary>
      ))}
      {hasProject && isFileOver && <div className="drop-veil">Drop to open</div>}
      <StatusArea />
    </>
  );
}
