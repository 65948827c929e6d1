import { create } from 'zustand';
import { goTo, usePlace } from '../state/place';
import { currentProject, useSnapshot } from '../state/project';

/** A project's introduction stands above its first result. Here it is a slide of its own, unless `isPastIntroduction`. */
export const usePresenting = create(() => ({ isOn: false, showsOptions: false, isPastIntroduction: false }));

export function startPresenting(): void {
  const { analyses } = currentProject().recipe;
  const place = usePlace.getState();
  if (!analyses.some(({ id }) => place.view === 'analysis' && id === place.id))
    goTo({ view: 'analysis', id: analyses[0].id });
  usePresenting.setState({ isOn: true, showsOptions: false, isPastIntroduction: false });
  fillScreen();
}

/** Where full screen is refused, or left by the browser's own Escape, the window serves. */
export function fillScreen(): void {
  if (document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(() => {});
}

export function stopPresenting(): void {
  if (!usePresenting.getState().isOn) return;
  usePresenting.setState({ isOn: false });
  if (document.fullscreenElement) document.exitFullscreen().catch(() => {});
}

useSnapshot.subscribe(({ project }, earlier) => project?.id === earlier.project?.id || stopPresenting());
