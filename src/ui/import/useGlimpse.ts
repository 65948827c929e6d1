import { useState } from 'react';
import type { Glimpse } from '../../engine/queries/reading';
import type { Data } from '../../recipe/recipe';
import type { ReadOptions } from '../../table/read/options';
import { useQuery } from '../engine/useQuery';

const spelt = (options: ReadOptions) => JSON.stringify({ ...options, label: undefined });

/**
 * The settings that the file was read with, after the user's `changes`, and what they give: the whole file's reading
 * while they are unchanged, and otherwise a preview.
 */
export function useGlimpse(given: Data, changes: ReadOptions, search: string) {
  const whole = useQuery('reading', { data: given, search });
  const asRead = { ...(whole.answer?.options ?? given), evidence: undefined };
  const options = { ...asRead, ...changes };
  const isAsRead = spelt(options) === spelt(asRead);
  const isWhole = isAsRead && !whole.error;
  const start = useQuery('preview', isWhole ? undefined : { data: { ...options, file: given.file }, search });
  // Settings that read nothing must stay on show, to be mended.
  const guessed = useQuery('preview', start.error ? { data: { file: given.file } } : undefined);
  const { answer, isPending } = isWhole ? whole : start;
  const [latest, setLatest] = useState<Glimpse>();
  if (answer && !isPending && answer !== latest) setLatest(answer);
  return {
    options,
    contradictions: whole.answer?.contradictions ?? [],
    glimpse: latest ?? guessed.answer,
    doubts: [...(whole.answer?.ambiguous ?? []), ...(answer?.ambiguous ?? [])],
    error: start.error ?? (isAsRead && options.label === given.label ? whole.error : undefined),
    isCurrent: answer !== undefined && !isPending,
    isPending,
    isWhole,
  };
}
