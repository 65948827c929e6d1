import type { ReactNode } from 'react';
import { padText } from '../../present/alignment';
import { isUndefined } from '../../present/format';
import type { Action, Datum, TableRow } from '../../present/presentation';
import { Explained } from '../common/Explained';
import { selectBaskets, selectRows, selectWhere } from '../state/selection';
import { useSubject } from './subject';

interface Props {
  datum: Datum;
  text: ReactNode;
  /** The room on its right, in digits. */
  pad: number;
  isShare: boolean;
  selects: NonNullable<TableRow['selects']>[number];
  action?: Action;
}

const Pad = ({ digits }: { digits: number }) => digits > 0 && <span className="pad" data-pad={padText(digits)} />;

export function CellContent({ datum, text, pad, isShare, selects, action }: Props) {
  const { source, act } = useSubject();
  if (isUndefined(datum)) {
    return (
      <span className="undefined">
        <Explained by={datum.reason} label={`No value. ${datum.reason}`}>
          {text}
        </Explained>
        <Pad digits={pad} />
      </span>
    );
  }
  function select(adds: boolean) {
    if (typeof selects === 'string') void selectWhere(source, selects, adds);
    else if ('layout' in selects!) void selectBaskets(source, [selects], adds);
    else selectRows(selects!, { adds });
  }
  const says = typeof selects === 'object' && 'says' in selects ? selects.says : 'Select these rows';
  return (
    <>
      {(selects || action) && text ? (
        <button
          type="button"
          className="selects plain-button"
          title={action?.label ?? says}
          onClick={({ shiftKey }) => (action ? act(action) : select(shiftKey))}
        >
          {text}
        </button>
      ) : (
        text
      )}
      <Pad digits={pad} />
      {typeof datum === 'number' && isShare && (
        <span className="share-bar" style={{ backgroundSize: `${100 * datum}% 100%` }} />
      )}
    </>
  );
}
