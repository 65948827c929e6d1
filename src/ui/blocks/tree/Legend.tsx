import { colourOf } from '../../../present/palette';
import type { Inks } from './Card';

/** With more classes than colours, a colour names none of them. */
export const keyedClasses = ({ classes = [], palette }: Inks) =>
  classes.length <= palette.levels.length ? classes : [];

export const Legend = (inks: Inks) =>
  keyedClasses(inks).length > 0 && (
    <ul className="tree-legend plain-list" aria-label="Classes">
      {keyedClasses(inks).map((name, k) => (
        <li key={name} className="clipped">
          <span style={{ background: colourOf(inks.palette, k) }} />
          {name}
        </li>
      ))}
    </ul>
  );
