import { colourOf } from '../../../present/palette';
import type { Inks } from './Card';

/** With more classes than colours, a colour names none of them. */
export const Legend = ({ classes, palette }: Inks) =>
  classes &&
  classes.length <= palette.levels.length && (
    <ul className="tree-legend plain-list" aria-label="Classes">
      {classes.map((name, k) => (
        <li key={name} className="clipped">
          <span style={{ background: colourOf(palette, k) }} />
          {name}
        </li>
      ))}
    </ul>
  );
