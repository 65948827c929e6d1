import { create } from 'zustand';
import { keepHistoryOverReloads } from './reload';

/** What the middle pane shows. It lives in the browser's history, so Back works. */
export type Place = { view: 'data' } | { view: 'step'; index: number } | { view: 'analysis'; id: string };

export const DATA: Place = { view: 'data' };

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

export function goToColumn(column: string): void {
  goTo(DATA);
  useSought.setState({ column });
}

addEventListener('popstate', () => usePlace.setState(placeInHistory(), true));
