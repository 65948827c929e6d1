import { Loader } from '@mantine/core';
import { CircleAlert, Plus } from 'lucide-react';
import { createContext, use, type ReactNode } from 'react';
import { DATA, goTo, isSamePlace } from '../state/place';
import type { Entry } from './places';

/** Where the user is, and what to do once they have gone elsewhere. */
export const OutlineContext = createContext({ current: DATA, onGo: () => {} });

export const addButton = (label: string) => (open: () => void) => (
  <button type="button" className="outline-item outline-add plain-button" onClick={open}>
    <Plus aria-hidden />
    {label}
  </button>
);

interface Props extends Entry {
  detail?: string;
  /** A further line, for where a table comes from. */
  origin?: string;
  isOutdated?: boolean;
  state?: string;
  /** What belongs under it. */
  children?: ReactNode;
}

export function OutlineItem({ place, icon: Icon, title, detail, origin, state, isOutdated, children }: Props) {
  const { current, onGo } = use(OutlineContext);
  return (
    <li>
      <button
        type="button"
        className="outline-item plain-button"
        title={title}
        data-state={state}
        aria-current={isSamePlace(place, current) ? 'page' : undefined}
        onClick={() => {
          goTo(place);
          onGo();
        }}
      >
        {state === 'failed' ? (
          <CircleAlert aria-hidden />
        ) : state === 'running' ? (
          <Loader className="outline-loader" size={14} aria-hidden />
        ) : (
          <Icon aria-hidden />
        )}
        <span className="outline-title wrapped">{title}</span>
        {detail && <span className={`outline-detail clipped${isOutdated ? ' outdated' : ''}`}> {detail}</span>}
        {origin && <span className="outline-detail clipped"> {origin}</span>}
      </button>
      {children}
    </li>
  );
}
