import { Button } from '@mantine/core';
import { useViewportSize } from '@mantine/hooks';
import { ChevronLeft, ChevronRight, SlidersHorizontal, X } from 'lucide-react';
import { useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react';
import { IconButton } from '../common/IconButton';
import { ThemeButton } from '../common/ThemeButton';
import { moveFor } from './keys';
import './presenting.css';
import { stopPresenting, usePresenting } from './state';
import { useSlides } from './useSlides';

/** A result is laid out for about this room, and then magnified to fill the screen, plots and all. */
const SLIDE = { width: 980, height: 560 };
const LEAST_SCALE = 1.3;

function useMagnifying(): void {
  const { width, height } = useViewportSize();
  useLayoutEffect(() => {
    const { style } = document.documentElement;
    const scale = Math.max(LEAST_SCALE, Math.min(innerWidth / SLIDE.width, innerHeight / SLIDE.height));
    style.setProperty('--magnified', String(scale));
    return () => void style.removeProperty('--magnified');
  }, [width, height]);
}

/** Takes the place of the top bar and the outline while presenting. */
export function PresentBar() {
  const { showsOptions } = usePresenting();
  const bar = useRef<HTMLElement>(null);
  useMagnifying();

  const { at, position, isIntroduction, ways, go } = useSlides();

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const move = moveFor(event);
    if (!move) return;
    event.preventDefault();
    if (move === 'leave') stopPresenting();
    else go(move);
  });
  useEffect(() => {
    // On the window, so that every control has had its turn.
    const listener = (event: KeyboardEvent) => onKey(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);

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
