export const EFFORT = Number(process.env.ASSAY_EFFORT ?? 1);

/** More effort adds the tests that CI has no time for. */
export const IS_THOROUGH = EFFORT > 1;
