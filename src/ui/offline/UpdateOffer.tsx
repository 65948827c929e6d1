import { Button, CloseButton, Group, Paper } from '@mantine/core';
import { mayLeave } from '../keep/autosave';
import { useUpdate } from './install';

async function update() {
  if (await mayLeave()) location.reload();
}

export function UpdateOffer() {
  if (!useUpdate(({ isReady }) => isReady)) return null;
  return (
    <Paper withBorder shadow="md" p="xs" pl="md">
      <Group gap="sm">
        <output>A new version of Assay is ready.</output>
        <Button ml="auto" onClick={() => void update()}>
          Reload to update
        </Button>
        <CloseButton aria-label="Later" onClick={() => useUpdate.setState({ isReady: false })} />
      </Group>
    </Paper>
  );
}
