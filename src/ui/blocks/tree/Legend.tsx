import { colourOf } from '../../../present/palette';
import type { Inks } from './Card';

const MOST_CLASSES = 12;

export const Legend = ({ classes, palette }: Inks) =>
  classes && (
    <ul className="tree-legend plain-list" aria-label="Classes">
      {classes.slice(0, MOST_CLASSES).map((name, k) => (
        <li key={name} className="clipped">
          <span style={{ background: colourOf(palette, k) }} />
          {name}
        </li>
      ))}
    </ul>
  );
