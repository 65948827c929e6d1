import { Button, CloseButton } from '@mantine/core';
import { Notice } from '../common/Notice';
import { mayLeave } from '../keep/autosave';
import { useUpdate } from './install';

async function update() {
  if (await mayLeave()) location.reload();
}

export function UpdateOffer() {
  if (!useUpdate(({ isReady }) => isReady)) return null;
  const actions = (
    <>
      <Button onClick={() => void update()}>Reload to update</Button>
      <CloseButton aria-label="Later" onClick={() => useUpdate.setState({ isReady: false })} />
    </>
  );
  return <Notice actions={actions}>A new version of Assay is ready.</Notice>;
}
