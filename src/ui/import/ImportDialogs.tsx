import { Button, Modal } from '@mantine/core';
import { quoted } from '../../core/words';
import { ImportPanel } from './ImportPanel';
import { replaceData, showImportPanel, startProject, useOpening } from './open';

function Arrival({ file }: { file: File }) {
  const close = () => useOpening.setState({ arrival: undefined });
  const choose = (open: (file: File) => Promise<unknown>) => () => {
    close();
    void open(file);
  };
  return (
    <Modal opened onClose={close} title={`Open ${quoted(file.name)}`} size="md">
      <div className="stack">
        <p>
          Start afresh, or keep your steps and analyses and run them on this file. Undo brings back what is open now.
        </p>
        <div className="cluster import-buttons">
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
  if (arrival) return <Arrival file={arrival} />;
  return candidate ? (
    <ImportPanel key={candidate.file.key} candidate={candidate} onClose={() => showImportPanel()} />
  ) : null;
}
