import { Boundary } from '../common/Boundary';
import { fileOf, useSnapshot } from '../state/project';
import { Arrival } from './Arrival';
import { ImportPanel } from './ImportPanel';
import { showImportPanel, useOpening } from './open';

export default function ImportDialogs() {
  const { arrival, candidate } = useOpening();
  const [table, ...waiting] = candidate?.tables ?? [];
  return (
    <Boundary resetBy={arrival ?? candidate} onClose={() => useOpening.setState({}, true)}>
      {arrival ? (
        <Arrival files={arrival} />
      ) : (
        candidate && (
          <ImportPanel
            key={`${fileOf(candidate.project, table).key} ${table}`}
            candidate={candidate.project}
            table={table}
            onClose={() => showImportPanel(useSnapshot.getState().project, waiting)}
          />
        )
      )}
    </Boundary>
  );
}
