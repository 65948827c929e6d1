import { lazy, Suspense, useEffect, useState } from 'react';
import { Boundary } from './common/Boundary';
import { startEngine } from './engine/client';
import { useDropAndPaste } from './import/intake';
import { lastOpenId } from './keep/autosave';
import { StatusArea } from './shell/StatusArea';
import { StartScreen } from './start/StartScreen';
import { usePlace } from './state/place';
import { useSnapshot } from './state/project';
import { sayWhy } from './state/status';

const Workbench = lazy(() => import('./shell/Workbench'));
const ImportDialogs = lazy(() => import('./import/ImportDialogs'));

export function App() {
  const hasProject = useSnapshot(({ project }) => project !== undefined);
  const isFileOver = useDropAndPaste();
  const [isReturning, setReturning] = useState(lastOpenId() !== undefined);

  // The rest loads while the user is still looking for a file. Whatever needs a part that failed will say so.
  useEffect(() => {
    startEngine();
    void import('./shell/Workbench')
      .then(() => import('./plot/draw'))
      .then(({ warmUp }) => warmUp())
      .catch(() => {});
  }, []);

  // A reload returns to the project, and so does Back from the start screen.
  useEffect(() => {
    function returnToProject() {
      const id = lastOpenId();
      if (id === undefined || useSnapshot.getState().project) return;
      void import('./keep/reopen')
        .then(({ reopen }) => reopen(id, usePlace.getState()))
        .catch(sayWhy)
        .finally(() => setReturning(false));
    }
    returnToProject();
    addEventListener('popstate', returnToProject);
    return () => removeEventListener('popstate', returnToProject);
  }, []);

  return (
    <>
      <Boundary resetBy={hasProject}>
        <Suspense>{hasProject ? <Workbench /> : !isReturning && <StartScreen isFileOver={isFileOver} />}</Suspense>
      </Boundary>
      <Boundary onClose={() => {}}>
        <Suspense>
          <ImportDialogs />
        </Suspense>
      </Boundary>
      {hasProject && isFileOver && <div className="drop-veil">Drop the file to open it</div>}
      <StatusArea />
    </>
  );
}
