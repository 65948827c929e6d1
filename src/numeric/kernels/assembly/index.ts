// AssemblyScript, compiled to kernels.wasm by the build. No relaxed SIMD: answers must not depend on the processor.
export { absorbRows } from './householder';
export { squaredDistances } from './distances';
export { euclideanFrom, manhattanFrom } from './tiles';
export { addColumns, addDots, divideByTriangle } from './columns';
export { addCrossProduct } from './cross-product';
export { addMultiple, dot } from './vector';
export { addPairForces, pairLengths } from './springs';
export { addSymmetricProduct, subtractRankTwo } from './symmetric';
export { addMoments, logDensities, shareOut } from './gaussian';
export { reassignRows, tightenBounds } from './lloyd';
export { screenTiles } from './screen';
export { addToBins, divideRows, gatherPairs } from './histograms';
export { activate, applyMask, drawMask, passBack } from './network/activations';
export { logLoss, squaredLoss } from './network/losses';
export { addRows, gatherRows, multiply, transpose } from './network/products';
export { penalize, stepAdadelta, stepAdamax, stepMomentum, stepScaled } from './network/steps';
export { descend } from './descend';
