/** `ASSAY_EFFORT` above 1 adds the tests that CI has no time for. */
export const IS_THOROUGH = Number(process.env.ASSAY_EFFORT) > 1;
