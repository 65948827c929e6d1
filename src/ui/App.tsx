import { lazy, Suspense, useEffect } from 'react';
import { Boundary } from './common/Boundary';
import { startEngine } from './engine/client';
import { useDropAndPaste } from './import/intake';
import { StatusArea } from './shell/StatusArea';
import { StartScreen } from './start/StartScreen';
import { useSnapshot } from './state/project';

const Workbench = lazy(() => import('./shell/Workbench'));
const ImportDialogs = lazy(() => import('./import/ImportDialogs'));

export function App() {
  const hasProject = useSnapshot(({ project }) => project !== undefined);
  const isFileOver = useDropAndPaste();

  // The rest loads while the user is still looking for a file.
  useEffect(() => {
    startEngine();
    void import('./shell/Workbench').then(() => import('./plot/plotly'));
  }, []);

  return (
    <Boundary>
      <Suspense>{hasProject ? <Workbench /> : <StartScreen isFileOver={isFileOver} />}</Suspense>
      <Suspense>
        <ImportDialogs />
      </Suspense>
      {hasProject && isFileOver && <div className="drop-veil">Drop the file to open it</div>}
      <StatusArea />
    </Boundary>
  );
}
