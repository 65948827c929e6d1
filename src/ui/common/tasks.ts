/** Lets the page answer and paint before the rest goes on. */
export const nextTask = () => new Promise((resolve) => setTimeout(resolve));
