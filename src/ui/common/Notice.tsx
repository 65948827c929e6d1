import { Group, Paper } from '@mantine/core';
import type { ReactNode } from 'react';

/** News that is no fault, with any actions beside it. */
export function Notice({ children, actions }: { children: ReactNode; actions: ReactNode }) {
  return (
    <Paper withBorder shadow="md" p="xs" pl="md">
      <Group gap="sm" justify="flex-end">
        <output style={{ flex: '1 1 14em' }}>{children}</output>
        {actions}
      </Group>
    </Paper>
  );
}
