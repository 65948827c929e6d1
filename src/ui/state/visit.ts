import { isAtLink } from '../share/address';

// The history's entries from the opening of a project onward are one visit, and each holds the project's id. So Back
// out of them returns to what was open before, and Forward comes here again.

/** The id of the project that the history's current entry belongs to. */
export const visitInHistory = () => (history.state as { visit?: string } | null)?.visit;

/** Makes the current entry one of this visit. */
export const joinVisit = (visit?: string) => history.replaceState({ ...history.state, visit }, '');

/** Gives a project an entry of its own, unless the browser has come back to one, or a link has just made one. */
export function startVisit(visit: string): void {
  if (visitInHistory() !== visit) history[isAtLink() ? 'replaceState' : 'pushState']({ visit }, '');
}
