import { ChevronDown, ChevronUp } from 'lucide-react';
import { useReducer, useRef, type ReactNode } from 'react';
import { Boundary } from '../common/Boundary';
import { SelectionBar } from './SelectionBar';
import { Skip } from './Skip';

interface Props {
  children: ReactNode;
  asideTitle: string;
  asideTools?: ReactNode;
  aside: ReactNode;
  /** On a phone the side panel is a sheet below the view, folded unless the view is of no use without it. */
  startsUnfolded?: boolean;
}

/** A view's two panes: what it shows, and beside it what can be done about that. */
export function Panes({ children, asideTitle, asideTools, aside, startsUnfolded = false }: Props) {
  const body = useRef<HTMLDivElement>(null);
  const [isUnfolded, toggle] = useReducer((is) => !is, startsUnfolded);
  return (
    <>
      <main className="stage">
        <Skip to="the side panel" onSkip={() => body.current?.focus()} />
        <Boundary resetBy={children} className="stage-pad">
          {children}
        </Boundary>
        <SelectionBar />
      </main>
      <aside className="aside" aria-label={asideTitle} data-unfolded={isUnfolded || undefined}>
        <div className="aside-head">
          <h2 className="eyebrow">{asideTitle}</h2>
          <button type="button" className="aside-toggle plain-button" aria-expanded={isUnfolded} onClick={toggle}>
            {isUnfolded ? <ChevronDown aria-hidden /> : <ChevronUp aria-hidden />}
            <span className="clipped">{asideTitle}</span>
          </button>
          {asideTools}
        </div>
        <div ref={body} className="aside-body" tabIndex={0}>
          <Boundary resetBy={aside}>{aside}</Boundary>
        </div>
      </aside>
    </>
  );
}
