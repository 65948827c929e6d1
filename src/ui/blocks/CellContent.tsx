import type { ReactNode } from 'react';
import { padText } from '../../present/alignment';
import { isUndefined } from '../../present/format';
import type { Action, Datum, TableRow } from '../../present/presentation';
import { Explained } from '../common/Explained';
import { selectRows, selectWhere } from '../state/selection';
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
  const select = (adds: boolean) =>
    typeof selects === 'string' ? void selectWhere(source, selects, adds) : selectRows(selects!, { adds });
  return (
    <>
      {(selects || action) && text ? (
        <button
          type="button"
          className="selects plain-button"
          title={action?.label ?? 'Select these rows'}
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
