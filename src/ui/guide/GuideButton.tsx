import { Button, Drawer } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { BookOpen } from 'lucide-react';
import { lazy, Suspense } from 'react';
import type { AnalysisOptions } from '../../analyses/registry';
import { Boundary } from '../common/Boundary';

const Topics = lazy(() => import('./Topics'));

export function GuideButton({ options }: { options: AnalysisOptions }) {
  const [isOpen, { open, close }] = useDisclosure();
  return (
    <>
      <Button variant="subtle" leftSection={<BookOpen aria-hidden />} aria-haspopup="dialog" onClick={open}>
        How it works
      </Button>
      <Drawer
        opened={isOpen}
        onClose={close}
        title="How it works"
        position="right"
        size={480}
        styles={{ content: { borderLeft: '1px solid var(--line)' } }}
        overlayProps={{ backgroundOpacity: 0.08 }}
      >
        <Boundary>
          <Suspense>
            <Topics options={options} />
          </Suspense>
        </Boundary>
      </Drawer>
    </>
  );
}
