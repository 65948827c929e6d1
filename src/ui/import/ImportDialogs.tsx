import { Button, Modal } from '@mantine/core';
import { canPredict } from '../../analyses/registry';
import { quoted } from '../../core/words';
import { picksIn } from '../../recipe/picks';
import { Boundary } from '../common/Boundary';
import { showPredictions } from '../predict/state';
import { usePlace } from '../state/place';
import { currentProject, fileOf, useProject } from '../state/project';
import { ImportPanel } from './ImportPanel';
import { replaceData, showImportPanel, startProject, useOpening } from './open';

function Arrival({ file }: { file: File }) {
  const close = () => useOpening.setState({ arrival: undefined });
  const place = usePlace();
  const shown = useProject().recipe.analyses.find(({ id }) => place.view === 'analysis' && id === place.id);
  const choose = (open: (file: File) => unknown) => () => {
    close();
    void open(file);
  };
  return (
    <Modal opened onClose={close} title={`Open ${quoted(file.name)}`} size="500px">
      <div className="stack">
        <p>
          Start afresh, or keep your steps and analyses and run them on this file. Back returns from a new project, and
          Undo brings back replaced data.
        </p>
        {picksIn(currentProject().recipe).length > 0 && (
          <p className="soft">
            Corrections and selected rows follow their rows into the new data, or are switched off.
          </p>
        )}
        <div className="cluster import-buttons">
          {shown && canPredict(shown) && (
            <Button variant="default" onClick={choose(() => showPredictions(shown.id, file))}>
              Predict its rows
            </Button>
          )}
          <Button variant="default" onClick={choose(replaceData)}>
            Replace the data
          </Button>
          <Button data-autofocus onClick={choose(startProject)}>
            Start a new project
          </Button>
        </div>
      </div>
    </Modal>
  );
}

export default function ImportDialogs() {
  const { arrival, candidate } = useOpening();
  return (
    <Boundary resetBy={arrival ?? candidate} onClose={() => useOpening.setState({}, true)}>
      {arrival ? (
        <Arrival file={arrival} />
      ) : (
        candidate && <ImportPanel key={fileOf(candidate).key} candidate={candidate} onClose={() => showImportPanel()} />
      )}
    </Boundary>
  );
}
