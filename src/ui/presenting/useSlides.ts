import { useState } from 'react';
import { entriesOf, type Entry } from '../shell/places';
import { goTo, isSamePlace, usePlace } from '../state/place';
import { useProject } from '../state/project';
import { usePresenting } from './state';

type Slide = Entry & { isIntroduction?: boolean };

/** Where the presentation stands, and the slides on either side. */
export function useSlides() {
  const project = useProject();
  const place = usePlace();
  const { isPastIntroduction } = usePresenting();
  const results: Slide[] = entriesOf(project).analyses;
  const opening = project.recipe.remarks?.trim() ? results.slice(0, 1) : [];
  const slides = [...opening.map((first) => ({ ...first, isIntroduction: true })), ...results];
  const at = slides.findIndex(
    (slide) => isSamePlace(slide.place, place) && !(slide.isIntroduction && isPastIntroduction),
  );

  // From a look at the selected rows, either way leads back to the result.
  const [lastShown, setLastShown] = useState(0);
  if (at >= 0 && at !== lastShown) setLastShown(at);
  const back = slides.at(Math.min(lastShown, slides.length - 1));
  const ways =
    at < 0 ? { previous: back, next: back } : { previous: at ? slides[at - 1] : undefined, next: slides.at(at + 1) };

  function go(way: keyof typeof ways) {
    const slide = ways[way];
    if (!slide) return;
    usePresenting.setState({ isPastIntroduction: !slide.isIntroduction });
    goTo(slide.place);
  }
  const isIntroduction = at === 0 && opening.length > 0;
  const numbered = `${at + 1 - opening.length} of ${results.length}`;
  return { at, position: at < 0 ? 'Data' : isIntroduction ? 'Start' : numbered, isIntroduction, ways, go };
}
