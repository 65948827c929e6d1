import { useEffect } from 'react';
import type { FileColumns } from '../../recipe/column-scope';
import { dataOf } from '../../recipe/tables';
import { holdReadings } from '../engine/client';
import { keyOf, useQuery } from '../engine/useQuery';
import { currentProject, keyedRecipe, useProject } from './project';

let names = new Map<string, readonly string[]>();

/** The names of a file's columns, before any step. An edit cannot wait for the engine to tell them. */
export const fileColumns: FileColumns = (data) =>
  names.get(keyOf({ ...data, file: currentProject().files.get(data.file)?.key })) ?? [];

/** Keeps `fileColumns` up to date, and has the engine keep the project's tables and no others. */
export function useFileColumns(): void {
  const data = [...dataOf(keyedRecipe(useProject())).values()];
  const { answer, answered } = useQuery('fileColumns', { data });
  useEffect(() => {
    if (!answer || !answered) return;
    names = new Map(answered.data.map((each, at) => [keyOf(each), answer[at]]));
    holdReadings(answered.data);
  }, [answer, answered]);
}
