/** In CSS pixels, of which an inch has 96. */
export interface ImageSize {
  width: number;
  /** Without it, the drawing is as tall as it wants. */
  height?: number;
}

/** Anything that can be copied or saved as an image. */
export interface Picture {
  title: string;
  /** The drawing's width on the page. */
  width: number;
  /** Its height follows from what it shows, and cannot be chosen. */
  hasOwnHeight?: boolean;
  /** For a drawing that has none of its own. */
  legend?: { name: string; colour: string }[];
  /** An `svg` element for white paper, styled by attributes alone. One that is too wide is scaled down. */
  draw: (size: ImageSize) => Element | Promise<Element>;
}

export const PIXELS_AN_INCH = 96;
export const PIXELS_A_MILLIMETRE = PIXELS_AN_INCH / 25.4;
