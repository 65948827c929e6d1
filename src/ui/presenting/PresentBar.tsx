import { Button } from '@mantine/core';
import { useFullscreenDocument, useWindowEvent } from '@mantine/hooks';
import { ChevronLeft, ChevronRight, Maximize, SlidersHorizontal, X } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { IconButton } from '../common/IconButton';
import { ThemeButton } from '../common/ThemeButton';
import { moveFor } from './keys';
import { useMagnifying } from './magnifying';
import './presenting.css';
import { fillScreen, stopPresenting, usePresenting } from './state';
import { useSlides } from './useSlides';

/** Takes the place of the top bar and the outline while presenting. */
export function PresentBar() {
  const { showsOptions } = usePresenting();
  const bar = useRef<HTMLElement>(null);
  const { fullscreen } = useFullscreenDocument();
  useMagnifying();

  const { at, position, isIntroduction, ways, go } = useSlides();

  // On the window, so that every control has had its turn.
  useWindowEvent('keydown', (event) => {
    const move = moveFor(event);
    if (!move) return;
    event.preventDefault();
    if (move === 'leave') stopPresenting();
    else go(move);
  });

  // Up and Down then scroll the result. Whoever is tabbing through the bar stays there.
  useEffect(() => {
    if (!bar.current!.querySelector(':focus-visible')) document.querySelector<HTMLElement>('.sheet-scroll')?.focus();
  }, [at]);

  // Tooltips stand outside the workbench.
  useEffect(() => {
    document.body.classList.add('presenting');
    return () => document.body.classList.remove('presenting');
  }, []);

  const arrow = (way: keyof typeof ways) => ({ 'aria-disabled': !ways[way], onClick: () => go(way) });
  return (
    <nav ref={bar} className="present-bar" aria-label="Presentation" data-introduction={isIntroduction || undefined}>
      <span className="present-next soft clipped">{at >= 0 && ways.next && `Next: ${ways.next.title}`}</span>
      <div className="present-arrows">
        <IconButton label="Previous result" icon={ChevronLeft} {...arrow('previous')} />
        <output>{position}</output>
        <IconButton label="Next result" icon={ChevronRight} {...arrow('next')} />
      </div>
      <div className="present-tools">
        {document.fullscreenEnabled && !fullscreen && (
          <IconButton label="Full screen" icon={Maximize} onClick={fillScreen} />
        )}
        <ThemeButton />
        <Button
          size="sm"
          variant={showsOptions ? 'light' : 'default'}
          aria-pressed={showsOptions}
          leftSection={<SlidersHorizontal aria-hidden />}
          onClick={() => usePresenting.setState({ showsOptions: !showsOptions })}
        >
          Options
        </Button>
        <Button size="sm" variant="default" leftSection={<X aria-hidden />} onClick={stopPresenting}>
          Leave
        </Button>
      </div>
    </nav>
  );
}
