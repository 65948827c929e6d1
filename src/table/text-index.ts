import { GAP } from './column';

/** Texts numbered in order of first arrival. With a million of them it is faster and smaller than a `Map`. */
export class TextIndex {
  readonly texts: string[] = [];
  /** Open-addressed and at most half full: a text's hash, then its number plus one. */
  private readonly slots: Int32Array;
  private readonly shift: number;
  private hash = 0;

  /** It never grows, so `most` must count every text that may be added. */
  constructor(most: number) {
    this.shift = Math.clz32(most || 1) - 1;
    this.slots = new Int32Array(2 ** (33 - this.shift));
  }

  /** The text's number, which is a new one unless it has been added before. */
  add(text: string): number {
    const slot = this.slotOf(text);
    if (this.slots[slot + 1] === 0) {
      this.slots[slot] = this.hash;
      this.slots[slot + 1] = this.texts.push(text);
    }
    return this.slots[slot + 1] - 1;
  }

  addAll(texts: readonly string[]): Int32Array {
    const numbers = new Int32Array(texts.length);
    for (let at = 0; at < texts.length; at++) numbers[at] = this.add(texts[at]);
    return numbers;
  }

  /** The text's number, or GAP. */
  find(text: string): number {
    const entry = this.slots[this.slotOf(text) + 1];
    return entry ? entry - 1 : GAP;
  }

  private slotOf(text: string): number {
    const { slots, texts } = this;
    let hash = text.length;
    for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
    this.hash = hash;
    let slot = 2 * (Math.imul(hash, 0x9e3779b1) >>> this.shift);
    while (slots[slot + 1] !== 0 && (slots[slot] !== hash || texts[slots[slot + 1] - 1] !== text))
      slot = (slot + 2) & (slots.length - 1);
    return slot;
  }
}
