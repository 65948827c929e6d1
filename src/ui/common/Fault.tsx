import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import './common.css';

/** What went wrong, with any ways out beside it. */
export function Fault({ children, actions }: { children: ReactNode; actions?: ReactNode }) {
  return (
    <div className="fault" role="alert">
      <CircleAlert aria-hidden />
      <p>{children}</p>
      {actions}
    </div>
  );
}
