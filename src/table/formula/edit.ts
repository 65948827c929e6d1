import { nameCode, namesIn, parse } from '../expression/syntax';
import { parseFormula } from './formula';
import { pieceOf, piecesOf, respelt, termsAfterPieces, termKey, termsUnder, withPieces } from './pieces';
import type { Piece, Respell, Term } from './pieces';

// Edits to a formula's text that change only what they must. `dot` lists the columns that `.` stands for.

type Dot = readonly string[];

/** Adding more columns than this at once writes a `.`, where that is shorter. */
const FEW = 3;

export const termsInFormula = (formula: string, dot: Dot) => termsUnder(parseFormula(formula).inputs, dot);

export const columnsIn = (term: Term) => term.flatMap((code) => namesIn(parse(code)));

const byKey = (terms: readonly Term[]) => new Map(terms.map((term) => [termKey(term), term]));
const lacking = (terms: Map<string, Term>, others: Map<string, Term>) =>
  [...terms].filter(([key]) => !others.has(key)).map(([, term]) => term);
const written = (terms: readonly Term[], lead?: string) => terms.map((term) => pieceOf(term.join(':'), [], lead));

/** Makes `start`, a first try at the new pieces, come to exactly the `terms`. */
function settle(formula: string, dot: Dot, start: Piece[], terms: readonly Term[]): string {
  const wanted = byKey(terms);
  const before = byKey(termsInFormula(formula, dot));
  const changed = byKey([...lacking(wanted, before), ...lacking(before, wanted)]);
  if (changed.size === 0) return formula;
  const isAllChanged = (piece: Piece) => piece.terms.size > 0 && lacking(piece.terms, changed).length === 0;
  let pieces = start.filter(
    (piece) =>
      !(piece.removes && isAllChanged(piece) && lacking(piece.terms, wanted).length === 0) &&
      !(piece.text === '1' && start.length === 1),
  );

  // A piece that has lost most of its terms is spelt out, and what was taken from it need no longer be.
  for (const piece of pieces) {
    const unwanted = byKey(lacking(piece.terms, wanted));
    const isLosing = [...unwanted.keys()].some((key) => changed.has(key));
    const keptCount = piece.terms.size - unwanted.size;
    if (piece.removes || !isLosing || keptCount >= unwanted.size + (piece.hasDot ? 0 : 2)) continue;
    const at = pieces.indexOf(piece);
    const others = termsAfterPieces(pieces.toSpliced(at, 1));
    const own = lacking(wanted, others).filter((term) => piece.hasDot || piece.terms.has(termKey(term)));
    pieces = pieces.toSpliced(at, 1, ...written(own));
    const added = termsAfterPieces(pieces.filter(({ removes }) => !removes));
    const isIdle = ({ removes, terms: named }: Piece) =>
      removes && named.size > 0 && [...named.keys()].every((key) => unwanted.has(key) && !added.has(key));
    pieces = pieces.filter((other) => !isIdle(other));
  }

  const everything = pieceOf('.', dot);
  const fromDot = lacking(wanted, termsAfterPieces(pieces)).filter((term) => everything.terms.has(termKey(term)));
  if (fromDot.length > FEW + lacking(everything.terms, wanted).length) pieces = [...pieces, everything];
  const sum = termsAfterPieces(pieces);
  pieces = [...pieces, ...written(lacking(sum, wanted), ' - '), ...written(lacking(wanted, sum))];

  // A term that this edit brought in is written once.
  const seen = new Set<string>();
  const once = pieces.filter((piece) => {
    const keys = [...piece.terms.keys()];
    const isRepeat = !piece.removes && isAllChanged(piece) && keys.every((key) => seen.has(key));
    for (const key of keys) seen[piece.removes ? 'delete' : 'add'](key);
    return !isRepeat;
  });
  return withPieces(formula, dot, once);
}

export const addTerms = (formula: string, dot: Dot, added: readonly Term[]) =>
  settle(formula, dot, piecesOf(formula, dot), [...termsInFormula(formula, dot), ...added]);

export const removeTerms = (formula: string, dot: Dot, removed: readonly Term[]) =>
  settle(formula, dot, piecesOf(formula, dot), lacking(byKey(termsInFormula(formula, dot)), byKey(removed)));

/** Respells variables wherever they stand. A term goes when one of its variables does. */
export function respellVariables(formula: string, dot: Dot, respell: Respell): string {
  const inDot = new Set(dot.map(nameCode));
  const old = piecesOf(formula, dot);
  const hasDot = old.some((piece) => piece.hasDot);
  const pieces = old.flatMap((piece) => {
    // What was taken out of the dot must stay out of it.
    if (piece.removes && hasDot && inDot.has([...piece.terms.values()].join())) return piece;
    const text = respelt(piece.text, dot, respell);
    return text === undefined ? [] : text === piece.text ? piece : pieceOf(text, dot, piece.lead);
  });
  const terms = termsInFormula(formula, dot).flatMap((term) => {
    const codes = term.map((code) => respell(code));
    return codes.every((code) => code !== undefined) ? [[...new Set(codes)]] : [];
  });
  const settled = settle(formula, dot, pieces, terms);
  const isAsGood =
    lacking(termsAfterPieces(pieces), byKey(terms)).length + lacking(byKey(terms), termsAfterPieces(pieces)).length ===
    0;
  // No term changed, but a mention may have: that of a column which no longer exists.
  return settled === formula && isAsGood ? withPieces(formula, dot, pieces) : settled;
}

/** Without any term that draws on one of these columns. */
export function removeColumns(formula: string, dot: Dot, names: readonly string[]): string {
  const gone = new Set(names);
  return respellVariables(formula, dot, (code) =>
    columnsIn([code]).some((name) => gone.has(name)) ? undefined : code,
  );
}
