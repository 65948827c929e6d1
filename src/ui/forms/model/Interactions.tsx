import { Button } from '@mantine/core';
import { Plus, X } from 'lucide-react';
import { useState } from 'react';
import { whole } from '../../../core/words';
import { parse, print } from '../../../table/expression/syntax';
import { addTerms, removeTerms } from '../../../table/formula/edit';
import { termKey, type Term } from '../../../table/formula/pieces';
import { IconButton } from '../../common/IconButton';
import { WrappingSelect } from '../../common/WrappingSelect';
import type { FormulaProps } from './formula-props';

const MOST_SHOWN = 8;
const MOST_OFFERED = 1000;

const wordsFor = (term: Term) => term.map((code) => print(parse(code), String)).join(' × ');

/** The products in a formula. A new one is of two terms that it has, so of three inputs if one of them is a product. */
export function Interactions({ formula: { text }, dot, terms, onChange }: FormulaProps) {
  const [isAdding, setAdding] = useState(false);
  const [picked, setPicked] = useState<string[]>([]);
  const products = terms.filter((term) => term.length > 1);
  if (terms.length < 2 && products.length === 0) return null;

  const offered = isAdding ? terms.slice(0, MOST_OFFERED) : [];
  const pair = [0, 1].map((side) => offered.find((term) => termKey(term) === picked[side]) ?? offered[side] ?? []);
  const product = [...new Set(pair.flat())];
  const choices = offered.map((term) => ({ value: termKey(term), label: wordsFor(term) }));
  function add() {
    onChange(addTerms(text, dot, [product]));
    setAdding(false);
  }
  return (
    <div className="interactions">
      {products.length > 0 && (
        <ul className="plain-list" aria-label="Interactions">
          {products.slice(0, MOST_SHOWN).map((term) => (
            <li key={termKey(term)}>
              <span className="wrapped" title={wordsFor(term)}>
                {wordsFor(term)}
              </span>
              <IconButton
                label={`Remove ${wordsFor(term)}`}
                icon={X}
                onClick={() => onChange(removeTerms(text, dot, [term]))}
              />
            </li>
          ))}
          {products.length > MOST_SHOWN && <li className="soft">and {whole(products.length - MOST_SHOWN)} more</li>}
        </ul>
      )}
      <button
        type="button"
        className="adder plain-button"
        aria-expanded={isAdding}
        onClick={() => setAdding(!isAdding)}
      >
        <Plus aria-hidden /> Interaction
      </button>
      {isAdding && (
        <div className="fields nested">
          {['The effect of', 'Depends on'].map((label, side) => (
            <WrappingSelect
              key={label}
              label={label}
              data={choices}
              value={termKey(pair[side])}
              onChange={(event) => setPicked(pair.map(termKey).with(side, event.currentTarget.value))}
            />
          ))}
          <Button variant="default" disabled={terms.some((term) => termKey(term) === termKey(product))} onClick={add}>
            Add the interaction
          </Button>
        </div>
      )}
    </div>
  );
}
