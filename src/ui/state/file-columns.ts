import { useEffect } from 'react';
import { useQuery } from '../engine/useQuery';
import { sourceOf, useProject } from './project';

let names: readonly string[] = [];

/** The names of the open file's columns, before any step. An edit cannot wait for the engine to tell them. */
export const fileColumns = () => names;

/** Keeps `fileColumns` up to date. */
export function useFileColumns(): void {
  const { answer } = useQuery('outline', { source: { data: sourceOf(useProject()).data, steps: [], analyses: [] } });
  useEffect(() => {
    names = answer?.columns.map(({ name }) => name) ?? [];
  }, [answer]);
}
