import { Button } from '@mantine/core';
import { CirclePlay } from 'lucide-react';
import { watchingOf } from '../../analyses/watch/offer';
import { seenBy } from '../../recipe/seen-by';
import { useQuery } from '../engine/useQuery';
import { appendAnalysis } from '../state/edits';
import type { Finished } from '../state/runs';

/** Adds an analysis that plays this result's method, if it is one that can be watched. */
export function WatchButton({ finished: { options, result, source } }: { finished: Finished }) {
  const { answer: outline, isPending } = useQuery('outline', { source: seenBy(options, source) });
  const watching = outline && !isPending && watchingOf(options, result, outline.columns);
  if (!watching) return null;
  return (
    <Button
      variant="subtle"
      leftSection={<CirclePlay aria-hidden />}
      onClick={() => appendAnalysis(watching, options.id)}
    >
      Watch it step by step
    </Button>
  );
}
