import { useState } from 'react';
import type { Glimpse } from '../../engine/queries/reading';
import type { ReadOptions } from '../../table/read/options';
import { useQuery } from '../engine/useQuery';
import { sourceOf, type Project } from '../state/project';

const spelt = (options: ReadOptions) => JSON.stringify({ ...options, label: undefined });

/** The whole file's reading while the settings are those that it was read with, and otherwise a preview. */
export function useGlimpse(candidate: Project, options: ReadOptions, search: string) {
  const given = sourceOf(candidate).data;
  const isAsRead = spelt(options) === spelt(candidate.recipe.data);
  const whole = useQuery('reading', { data: given, search });
  const isWhole = isAsRead && !whole.error;
  const start = useQuery('preview', isWhole ? undefined : { data: { ...options, file: given.file }, search });
  // Settings that read nothing must stay on show, to be mended.
  const guessed = useQuery('preview', start.error ? { data: { file: given.file } } : undefined);
  const { answer, isPending } = isWhole ? whole : start;
  const [latest, setLatest] = useState<Glimpse>();
  if (answer && !isPending && answer !== latest) setLatest(answer);
  return {
    glimpse: latest ?? guessed.answer,
    doubts: [...(whole.answer?.ambiguous ?? []), ...(answer?.ambiguous ?? [])],
    error: start.error ?? (isAsRead && options.label === given.label ? whole.error : undefined),
    isCurrent: answer !== undefined && !isPending,
    isPending,
    isWhole,
  };
}
