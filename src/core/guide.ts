/** A method's "How it works", for the page and the manual. Any sentence may hold TeX between dollar signs. */
export interface Guide {
  does: string;
  /** TeX, a line each. Only what computes nothing goes without. */
  formula?: string[];
  /** What the formula's symbols stand for. */
  where?: string;
  use: string;
  avoid: string;
  read: string;
  /** "Author (year). Title." */
  sources?: string[];
}

/** Keeps backslashes as they are written. */
export const tex = String.raw;
