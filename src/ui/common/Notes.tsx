import { Info } from 'lucide-react';
import './common.css';

export function Notes({ notes }: { notes: readonly string[] }) {
  if (notes.length === 0) return null;
  return (
    <ul className="notes plain-list" aria-label="Notes">
      {[...new Set(notes)].map((note) => (
        <li key={note}>
          <Info aria-hidden />
          <span>{note}</span>
        </li>
      ))}
    </ul>
  );
}
