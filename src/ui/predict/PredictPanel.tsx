import { Button, Modal, Tabs } from '@mantine/core';
import { useEffect, useRef, useState } from 'react';
import { analysisFor, nameOf, type AnalysisOptions } from '../../analyses/registry';
import '../blocks/tabs.css';
import { Boundary } from '../common/Boundary';
import { Fault } from '../common/Fault';
import { Notes } from '../common/Notes';
import { Waiting } from '../common/Waiting';
import { useQuery } from '../engine/useQuery';
import { sourceOf, useProject } from '../state/project';
import { NewFile } from './NewFile';
import './predict.css';
import { showPredictions, usePredicting } from './state';
import { WhatIf } from './WhatIf';

function PredictPanel({ options, file, close }: { options: AnalysisOptions; file?: File; close: () => void }) {
  const request = { source: sourceOf(useProject()), options };
  const [share, setShare] = useState(0);
  const { answer, error } = useQuery('predictorInputs', request, setShare);
  const row = usePredicting((state) => state.row);
  const [chosen, choose] = useState<{ tab: string | null; file?: File }>();
  return (
    <Modal opened onClose={close} size="860px" title={`Predict: ${nameOf(options)}`}>
      {error && <Fault>{error}</Fault>}
      {!answer && !error && (
        <div className="predict-waiting" aria-busy>
          <Waiting label="Fitting on all rows" share={share} onCancel={close} />
        </div>
      )}
      {answer && (
        <Tabs
          className="tabs"
          value={chosen && chosen.file === file ? chosen.tab : row ? 'row' : 'file'}
          onChange={(tab) => choose({ tab, file })}
        >
          <Tabs.List aria-label="What to predict">
            <Tabs.Tab value="file">A new file</Tabs.Tab>
            <Tabs.Tab value="row">What if</Tabs.Tab>
          </Tabs.List>
          <Tabs.Panel value="file">
            <NewFile request={request} file={file} requirements={answer.requirements} target={answer.target} />
          </Tabs.Panel>
          <Tabs.Panel value="row">
            <div className="stack">
              <WhatIf
                request={request}
                inputs={answer.inputs}
                firstRow={row}
                hasReasons={answer.target !== undefined}
              />
              <Notes notes={answer.notes} />
            </div>
          </Tabs.Panel>
        </Tabs>
      )}
    </Modal>
  );
}

export function PredictButton({ options, isReady }: { options: AnalysisOptions; isReady: boolean }) {
  const { id, file } = usePredicting();
  const button = useRef<HTMLButtonElement>(null);
  // The panel of the analysis that takes this one's place may already have been asked for.
  useEffect(
    () => () => {
      if (usePredicting.getState().id === options.id) showPredictions();
    },
    [options.id],
  );
  function close() {
    showPredictions();
    button.current?.focus();
  }
  return (
    <>
      <Button ref={button} variant="default" disabled={!isReady} onClick={() => showPredictions(options.id)}>
        {analysisFor(options).group === 'Model'
          ? 'Predict'
          : options.kind === 'associations'
            ? 'Suggest for new baskets'
            : options.kind === 'anomalies'
              ? 'Score new rows'
              : 'Place new rows'}
      </Button>
      {id === options.id && (
        <Boundary onClose={close}>
          <PredictPanel {...{ options, file, close }} />
        </Boundary>
      )}
    </>
  );
}
