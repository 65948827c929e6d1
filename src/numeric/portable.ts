// JavaScript engines may round Math.exp, Math.log, ** and their like differently. These give the same bits everywhere.
export { default as asin } from '@stdlib/math-base-special-asin';
export { default as cos } from '@stdlib/math-base-special-cos';
export { default as exp } from '@stdlib/math-base-special-exp';
export { default as expm1 } from '@stdlib/math-base-special-expm1';
export { default as log } from '@stdlib/math-base-special-ln';
export { default as log1p } from '@stdlib/math-base-special-log1p';
export { default as pow } from '@stdlib/math-base-special-pow';
export { default as sin } from '@stdlib/math-base-special-sin';

export const square = (value: number) => value * value;
