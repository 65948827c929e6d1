import { create } from 'zustand';
import { tableOption } from '../../recipe/tables';
import { keepHistoryOverReloads } from './reload';

/** What the middle pane shows. It lives in the browser's history, so Back works. */
export type Place =
  { view: 'data'; table?: string } | { view: 'step'; table?: string; index: number } | { view: 'analysis'; id: string };

export const DATA: Place = { view: 'data' };

export const gridOf = (table: string): Place => ({ view: 'data', table: tableOption(table) });

/** `index` counts among the table's own steps. */
export const stepOf = ({ table, index }: { table: string; index: number }): Place => ({
  view: 'step',
  table: tableOption(table),
  index,
});

const placeInHistory = () => (history.state as { place?: Place } | null)?.place ?? DATA;

keepHistoryOverReloads();

export const usePlace = create<Place>(placeInHistory);

export const isSamePlace = (a: Place, b: Place) => JSON.stringify(a) === JSON.stringify(b);

export function goTo(place: Place): void {
  if (isSamePlace(place, usePlace.getState())) return;
  history.pushState({ ...history.state, place }, '');
  usePlace.setState(place, true);
}

/** Goes there without a new entry in the history. */
export function replacePlace(place: Place): void {
  history.replaceState({ ...history.state, place }, '');
  usePlace.setState(place, true);
}

/** A column that the grid is yet to bring into view. */
export const useSought = create<{ column?: string }>(() => ({}));

export function goToColumn(table: string, column: string): void {
  goTo(gridOf(table));
  useSought.setState({ column });
}

addEventListener('popstate', () => usePlace.setState(placeInHistory(), true));
