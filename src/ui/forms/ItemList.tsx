import { ArrowUp, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../common/IconButton';
import './lists.css';

interface Props<Item> {
  label: string;
  /** What one of them is called, as in "Remove summary 2". */
  noun: string;
  items: readonly Item[];
  onChange: (items: Item[]) => void;
  /** An item's controls. */
  draw: (item: Item, at: number) => ReactNode;
  /** What adds an item. */
  children: ReactNode;
}

/** An option that is a list of small objects, each of which can be moved up or removed. */
export function ItemList<Item>({ label, noun, items, onChange, draw, children }: Props<Item>) {
  return (
    <div role="group" aria-label={label} className="item-list">
      <span className="field-label">{label}</span>
      {items.map((item, at) => (
        <div key={at} className="item">
          <div>{draw(item, at)}</div>
          <div>
            <IconButton label={`Remove ${noun} ${at + 1}`} icon={X} onClick={() => onChange(items.toSpliced(at, 1))} />
            {at > 0 && (
              <IconButton
                label={`Move ${noun} ${at + 1} up`}
                icon={ArrowUp}
                onClick={() => onChange(items.toSpliced(at - 1, 2, item, items[at - 1]))}
              />
            )}
          </div>
        </div>
      ))}
      {children}
    </div>
  );
}
